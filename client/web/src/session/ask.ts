import { notifyFault } from "../ui/notices";
import { request } from "../wire/connection";
import type { AnyRequest } from "../wire/messages";

/** Send a request whose effect shows in the next `room`. Only a refusal needs words. */
export function ask(message: AnyRequest): void {
  request(message).catch(notifyFault);
}
