// Markdown is drawn from its tokens, and never as HTML: tags stay text, and pictures are only links.
import { Lexer, type MarkedToken, type Token } from 'marked';
import type { ComponentChildren } from 'preact';

const drawAll = (tokens: Token[] = []): ComponentChildren => (tokens as MarkedToken[]).map(draw);

function draw(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'strong':
      return <strong>{drawAll(token.tokens)}</strong>;
    case 'em':
      return <em>{drawAll(token.tokens)}</em>;
    case 'del':
      return <del>{drawAll(token.tokens)}</del>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'br':
      return <br />;
    case 'space':
      return null;
    case 'escape':
      return token.text;
    case 'text':
      return token.tokens ? drawAll(token.tokens) : token.raw;
    case 'paragraph':
      return <p>{drawAll(token.tokens)}</p>;
    case 'heading':
      return (
        <p>
          <strong>{drawAll(token.tokens)}</strong>
        </p>
      );
    case 'blockquote':
      return <blockquote>{drawAll(token.tokens)}</blockquote>;
    case 'list': {
      const items = token.items.map((item, place) => <li key={place}>{drawAll(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'link':
    case 'image':
      if (!/^(https?|mailto):/i.test(token.href)) return token.raw;
      return (
        <a href={token.href} target="_blank" rel="noreferrer">
          {token.text || token.href}
        </a>
      );
    default:
      return token.raw;
  }
}

export function Markdown({ text }: { text: string }) {
  const options = { gfm: true, breaks: true };
  return (
    <>{drawAll(text.includes('\n') ? Lexer.lex(text, options) : Lexer.lexInline(text, options))}</>
  );
}
