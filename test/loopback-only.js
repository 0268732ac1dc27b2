// For `node --import`: a program that would listen on every interface listens on loopback instead.
import { Server } from 'node:net';

const { listen } = Server.prototype;

Server.prototype.listen = function (port, ...rest) {
  const callback = rest.find((argument) => typeof argument === 'function');
  if (callback) this.once('listening', callback);
  // With a host, `listen` binds only after a lookup, and these programs read their address at once.
  const handle = process.getBuiltinModule('node:net')._createServerHandle('127.0.0.1', Number(port), 4);
  if (typeof handle === 'number') throw new Error(`Cannot listen on port ${port} (error ${handle}).`);
  return listen.call(this, handle);
};
