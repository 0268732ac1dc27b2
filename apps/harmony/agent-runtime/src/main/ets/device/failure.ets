import type { BusinessError } from '@kit.BasicServicesKit';

/** Some of the platform's modules throw plain objects, which the core would show as "[object Object]". */
export function toError(failure: BusinessError): Error {
  return new Error(failure.code === undefined ? failure.message : `${failure.message}, code ${failure.code}`);
}
