import { getRequestListener } from '@hono/node-server';
import { defineConfig } from 'vite';
import withModelProxy from '../browser/vite.config.js';
import { roomsServer } from './rooms-server.js';

export default defineConfig({
  ...withModelProxy,
  plugins: [
    {
      name: 'rooms-server',
      configureServer({ middlewares }) {
        middlewares.use(
          '/rooms',
          getRequestListener((request) => roomsServer.fetch(request)),
        );
      },
    },
  ],
});
