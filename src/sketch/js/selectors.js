// Finds nodes by CSS selector. The page's tags come as a flat list, so only a selector's last part is matched.
import { body, descendantsOf, nodeOfPage, nodeWithId } from "./page.js";
import { refuse } from "./errors.js";
import { world } from "./host.js";

/** @typedef {import("./page.js").PageNode} PageNode */

const PART = /([#.]?)([\w-]+|\*)|\[([\w-]+)(?:=["']?([^"'\]]*)["']?)?\]/g;

/** @type {(node: PageNode, selector: string) => boolean} */
function matches(node, selector) {
  const last = selector.match(/(\[[^\]]*\]|[^\s>])+/g)?.pop() ?? "";
  if (last.replace(PART, "") !== "") refuse(`the selector "${selector}"`, "use tags, ids, classes and attributes");
  return [...last.matchAll(PART)].every(([, sign, name, attribute, value]) => {
    if (attribute && value === undefined) return node.getAttribute(attribute) !== null;
    if (attribute) return node.getAttribute(attribute) === value;
    if (sign === "#") return node.id === name;
    if (sign === ".") return node.classList.contains(name);
    return name === "*" || node.tagName === name.toUpperCase();
  });
}

/** @type {(selectors: string, root?: PageNode) => PageNode[]} */
export function findAll(selectors, root) {
  const ofPage = (world.pageElements ?? []).map(nodeOfPage);
  const everything = [body, ...descendantsOf(body)];
  // A tag of the page may have held any of the later ones.
  const later = root && ofPage.includes(root) ? ofPage.slice(ofPage.indexOf(root) + 1) : [];
  const inside = root ? [...later, ...descendantsOf(root)] : everything;
  const inOrder = [...new Set([...ofPage, ...everything])].filter((node) => node === body || node.parentNode);
  const choices = selectors.split(",");
  return inOrder.filter((node) => inside.includes(node) && choices.some((selector) => matches(node, selector)));
}

/** @type {(selectors: string, root?: PageNode) => PageNode | null} */
export function find(selectors, root) {
  const found = findAll(selectors, root)[0];
  return found ?? (!root && /^#[\w-]+$/.test(selectors) ? nodeWithId(selectors.slice(1)) : null);
}
