import { notify } from "../frame/notices";
import { request } from "../wire/connection";
import type { AnyRequest } from "../wire/messages";
import { explain } from "../wire/refused";

/** Send a request whose effect shows in the next `room`. Only a refusal needs words. */
export function ask(message: AnyRequest): void {
  request(message).catch((fault) => notify(explain(fault)));
}
