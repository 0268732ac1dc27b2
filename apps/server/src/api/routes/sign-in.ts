import type { Accounts } from '../../accounts/accounts.ts';
import { Refusal } from '../../refusal.ts';
import { isSecret } from '../guards.ts';
import { type Api, json, jsonBody, refused } from '../route.ts';
import { signInRequest, signInResponse } from '../schemas.ts';

export function addSignInRoute(api: Api, accounts: Accounts): void {
  const { signInCode: code, token } = accounts.options;
  api.openapi(
    {
      method: 'post',
      path: '/api/sign-in',
      summary: 'Exchange the code in the printed URL for the token, on a server with no accounts',
      security: [],
      request: { body: jsonBody(signInRequest) },
      responses: { 200: json(signInResponse, 'The bearer token'), ...refused },
    },
    async (context) => {
      if ((await accounts.state()) !== 'none')
        throw new Refusal(
          'not_signed_in',
          'This server has accounts. Sign in to the studio, or use an API token from there.',
        );
      if (isSecret(context.req.valid('json').code, code)) return context.json({ token }, 200);
      throw new Refusal(
        'not_signed_in',
        'This link is out of date. Open the one that Mortise printed when it started.',
      );
    },
  );
}
