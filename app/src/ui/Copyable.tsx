import { Check, Copy } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';

export function Copyable({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  // The newer clipboard is withheld from a page on plain HTTP, as at a table's home network.
  const copy = () => {
    input.current?.select();
    setCopied(document.execCommand('copy'));
  };
  return (
    <div class="joined">
      <input ref={input} readOnly aria-label={label} value={text} />
      <button type="button" onClick={copy}>
        {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
        {copied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
