// Stands between a browser and a campaign's server, and loses answers when it is told to.
import { once } from 'node:events';
import http from 'node:http';

export async function startProxy(test, campaign) {
  const proxy = { port: campaign.port, toLose: 0, down: false, tokens: [] };
  const server = http.createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const body = Buffer.concat(chunks);
    if (proxy.down) return response.destroy();
    if (request.headers.authorization) proxy.tokens.push(request.headers.authorization);
    const { method, url: path, headers } = request;
    const onward = http.request(
      { host: '127.0.0.1', port: proxy.port, method, path, headers, agent: false },
      (answer) => {
        // Only an action has an id of its own.
        if (proxy.toLose > 0 && body.length > 0 && JSON.parse(body).id) {
          proxy.toLose--;
          proxy.down = true;
          return server.closeAllConnections();
        }
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      },
    );
    onward.on('error', () => response.destroy()).end(body);
    response.on('close', () => onward.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  proxy.link = campaign.link.replace(`:${campaign.port}/`, `:${server.address().port}/`);
  return proxy;
}
