import { defineConfig } from 'vite';

export default defineConfig({
  server: {
    proxy: {
      '/model': {
        target: process.env.MORTISE_BASE_URL,
        changeOrigin: true,
        rewrite: (path) => path.replace('/model', ''),
        headers: { authorization: `Bearer ${process.env.MORTISE_API_KEY}` },
      },
    },
  },
});
