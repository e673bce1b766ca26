import { link } from '../campaign/connection';
import { become, knownTokens } from '../campaign/identity';
import { Screen } from '../ui/layout';

const REASONS: Record<string, [string, string]> = {
  revoked: [
    'Your link has been ended',
    'It was revoked, or was not copied whole. Ask your referee for a new one, and open it here. What you had typed is kept.',
  ],
  replaced: [
    'Another campaign is here now',
    'This address now serves a different campaign, so your link was not sent to it. Open that campaign’s own link, or reload once yours is back.',
  ],
  live: [
    'Welcome to Muster',
    'Open the link that your referee gave you, or scan its QR code. If you are the referee, yours is the long one that Muster showed as it started.',
  ],
};

/** What is shown in place of the app to someone who has no working link. */
export function Gate() {
  const [title, advice] = REASONS[link.value] ?? REASONS.live!;
  const known = link.value === 'replaced' ? [] : Object.entries(knownTokens());
  return (
    <main class="gate">
      <Screen title={title}>
        <p role="alert">{advice}</p>
        {known.length > 0 && <p>This browser has opened these links before. Which is yours?</p>}
        <div class="buttons">
          {known.map(([who, token]) => (
            <button key={who} onClick={() => become(token)}>
              {who}
            </button>
          ))}
          {link.value === 'replaced' && <button onClick={() => location.reload()}>Reload</button>}
        </div>
      </Screen>
    </main>
  );
}
