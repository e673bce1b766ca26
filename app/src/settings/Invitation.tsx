import { useExtras } from '../extras/load';
import { Copyable } from '../ui/Copyable';

export const isThisComputer = (address: string): boolean =>
  /^\w+:\/\/(localhost|127(\.\d+){3}|\[::1\])[:/]/.test(address);

function QrCode({ text }: { text: string }) {
  const squares = useExtras()?.qrSquares(text) ?? [];
  const path = squares
    .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')))
    .join('');
  return (
    <svg
      class="qr"
      role="img"
      aria-label="The link as a QR code"
      viewBox={`0 0 ${squares.length} ${squares.length}`}
    >
      <path d={path} />
    </svg>
  );
}

export function Invitation({ link }: { link: string }) {
  return (
    <>
      {isThisComputer(link) ? (
        <p class="refusal" role="alert">
          No phone can open this link: it works only on the computer that runs Muster. To let phones
          in, start Muster for your whole network, as its manual shows under “The server”, and
          invite again.
        </p>
      ) : (
        <QrCode text={link} />
      )}
      <Copyable label="The link" text={link} />
      <p>
        Whoever has this link acts in that name, so give it to nobody else. It is shown only once,
        and you can always make another.
      </p>
    </>
  );
}
