import { Refusal } from '../../refusal.ts';
import { isSecret, limitBody } from '../guards.ts';
import { type Api, json, jsonBody, refused } from '../route.ts';
import { signInRequest, signInResponse } from '../schemas.ts';

export function addSignInRoute(api: Api, code: string, token: string): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/sign-in',
      summary: 'Exchange the code in the printed URL for the token',
      security: [],
      middleware: limitBody,
      request: { body: jsonBody(signInRequest) },
      responses: { 200: json(signInResponse, 'The bearer token'), ...refused },
    },
    (context) => {
      if (isSecret(context.req.valid('json').code, code)) return context.json({ token }, 200);
      throw new Refusal(
        'not_signed_in',
        'This link is out of date. Open the one that Mortise printed when it started.',
      );
    },
  );
}
