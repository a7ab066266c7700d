/**
 * Keeps the page running while the browser translates it.
 *
 * A translator swaps text nodes for `<font>` elements, and Preact goes on writing to the nodes that
 * are gone. So each is put back, emptied, beside its translation. When Preact next changes, moves or
 * removes one, the translation is dropped, and the translator finds new text to work on.
 */

/** For each translated element, its own text nodes and what they said. */
const translated = new WeakMap<Node, Map<Text, string>>();
const observer = new MutationObserver(follow);

export function surviveTranslation(root: Node): void {
  observer.observe(root, { childList: true, subtree: true });
}

function follow(changes: MutationRecord[]): void {
  const swapped = new Set<Node>();
  const stale = new Set<Node>();
  const rewritten = new Set<Node>();
  for (const { type, target, addedNodes, removedNodes } of changes) {
    if (type === "characterData") {
      rewritten.add(target);
      if (target.parentNode) stale.add(target.parentNode);
    } else if ([...addedNodes].some(isTranslation)) {
      swapped.add(target);
    } else if (translated.has(target)) {
      stale.add(target);
      // "Show original" may bring copies, where the page's own nodes are wanted.
      if ([...removedNodes].some(isTranslation)) dropCopies(target, addedNodes);
    }
  }
  for (const element of stale) if (!swapped.has(element)) restore(element, rewritten);
  // Last change first, so that each node finds the neighbour that it had.
  for (const change of changes.reverse()) if (swapped.has(change.target)) putBack(change);
  observer.takeRecords();
}

function isTranslation(node: Node): boolean {
  return node.nodeName === "FONT";
}

function putBack({ target, removedNodes, nextSibling }: MutationRecord): void {
  const texts = translated.get(target) ?? new Map<Text, string>();
  translated.set(target, texts);
  for (const node of removedNodes) {
    if (!(node instanceof Text) || node.parentNode) continue;
    if (node.data) texts.set(node, node.data);
    node.data = "";
    target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
    observer.observe(node, { characterData: true });
  }
}

function dropCopies(element: Node, added: NodeList): void {
  for (const node of added) {
    if (node instanceof Text && !translated.get(element)?.has(node)) node.remove();
  }
}

function restore(element: Node, rewritten: Set<Node>): void {
  const texts = translated.get(element);
  if (!texts) return;
  translated.delete(element);
  for (const child of [...element.childNodes]) if (isTranslation(child)) child.remove();
  for (const [node, said] of texts) if (!rewritten.has(node)) node.data = said;
}
