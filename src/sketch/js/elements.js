// The functions that make and find page elements, which keep their values and are not drawn.
import { chosenOptions, optionsOf } from "./controls.js";
import { Element } from "./element.js";
import { PageNode, createNode } from "./page.js";
import { find, findAll } from "./selectors.js";

/** What removeElements() removes. @type {Set<Element>} */
const made = new Set();

/** @type {(tag: string, html?: unknown, attributes?: Record<string, unknown>) => any} */
function nodeWith(tag, html, attributes = {}) {
  const node = createNode(tag);
  if (html !== undefined) node.innerHTML = String(html);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) node.setAttribute(name, value);
  return node;
}

/** @type {<Kind extends Element>(element: Kind, width?: number, height?: number) => Kind} */
function keep(element, width = 0, height = 0) {
  made.add(element);
  // Sketches place things by a control's size, so it has Chromium's.
  return Object.assign(element, { width, height });
}

class Checkbox extends Element {
  /** @param {boolean} [isChecked] */
  checked(isChecked) {
    const box = this.elt.tagName === "INPUT" ? this.elt : this.elt.children[0];
    if (isChecked === undefined) return box.checked;
    box.checked = isChecked;
    return this;
  }
}

class Menu extends Element {
  /** `false` for the value removes the option. @type {(label: unknown, value?: unknown) => void} */
  option(label, value) {
    if (label === undefined) return;
    const existing = optionsOf(this.elt).find((option) => option.innerHTML === label);
    if (existing && value === false) existing.remove();
    else if (existing) existing.value = value;
    else this.elt.appendChild(nodeWith("option", label, { value: value ?? label }));
  }

  /** @param {unknown} [value] */
  selected(value) {
    if (value !== undefined) return this._withOption(value, () => (this.elt.value = value));
    if (this.elt.getAttribute("multiple") === null) return this.elt.value;
    return chosenOptions(this.elt).map((option) => option.value);
  }

  /** @param {unknown} [value] */
  disable(value) {
    if (value === undefined) return this.attribute("disabled", "");
    return this._withOption(value, (option) => {
      Object.assign(option, { disabled: true, selected: false });
      this.elt._value = undefined;
    });
  }

  /** @param {unknown} [value] */
  enable(value) {
    if (value === undefined) return this.removeAttribute("disabled");
    // Enabling an earlier option does not move the choice to it.
    for (const option of chosenOptions(this.elt)) option.selected = true;
    return this._withOption(value, (option) => (option.disabled = false));
  }

  /** @type {(value: unknown, action: (option: any) => unknown) => Menu} */
  _withOption(value, action) {
    optionsOf(this.elt)
      .filter((option) => option.value === String(value))
      .forEach(action);
    return this;
  }
}

class RadioGroup extends Element {
  /** @type {(value: unknown, label?: unknown) => any} */
  option(value, label) {
    const existing = this._buttons().find((button) => button.value === value);
    const button = existing ?? nodeWith("input", "", { type: "radio", value, name: this.elt.name });
    button.innerHTML = String(label ?? value);
    return existing ?? this.elt.appendChild(button);
  }

  /** @param {unknown} [value] */
  selected(value) {
    if (value !== undefined) for (const button of this._buttons()) button.checked = button.value === value;
    return this._buttons().find((button) => button.checked) ?? null;
  }

  value() {
    return this.selected()?.value ?? "";
  }

  disable(isDisabled = true) {
    for (const button of this._buttons()) button.disabled = isDisabled;
  }

  /** @param {unknown} [value] */
  remove(value) {
    if (value === undefined) super.remove();
    else this._buttons().find((button) => button.value === value)?.remove();
  }

  /** @returns {any[]} */
  _buttons() {
    return findAll("input[type=radio]", this.elt);
  }
}

/** @param {any} node */
function wrap(node) {
  if (node.tagName === "SELECT") return new Menu(node);
  if (node.tagName === "INPUT" && node.type === "checkbox") return new Checkbox(node);
  return new Element(node);
}

/** @type {(container: any) => PageNode | undefined} */
function rootOf(container) {
  return (typeof container === "string" ? find(container) : (container?.elt ?? container)) ?? undefined;
}

/** @type {Record<string, (...parameters: any[]) => unknown>} */
export const functions = {
  createA: (href, html, target) => keep(new Element(nodeWith("a", html, { href, target }))),
  createButton: (label, value) => keep(new Element(nodeWith("button", label, { value })), 0, 21),
  createDiv: (html) => keep(new Element(nodeWith("div", html))),
  createElement: (tag, html) => keep(new Element(nodeWith(tag, html))),
  createFileInput: () => keep(new Element(nodeWith("input", "", { type: "file" })), 253, 21),
  createInput: (value, type = "text") => keep(new Element(nodeWith("input", "", { type, value })), 185, 21),
  createP: (html) => keep(new Element(nodeWith("p", html))),
  createSpan: (html) => keep(new Element(nodeWith("span", html))),

  createCheckbox(label, isChecked) {
    const node = nodeWith("div");
    node.value = label;
    node.appendChild(nodeWith("input", "", { type: "checkbox" })).checked = isChecked;
    return keep(new Checkbox(node));
  },

  createImg(src, ...others) {
    const alt = typeof others[0] === "string" ? others[0] : undefined;
    const image = keep(new Element(nodeWith("img", "", { src, alt })));
    // The callback comes after the caller has its result, as it would after a download.
    const whenLoaded = others.find((other) => typeof other === "function");
    if (whenLoaded) Promise.resolve(image).then(whenLoaded);
    return image;
  },

  createRadio(source) {
    const existing = source?.elt ?? source;
    if (existing instanceof PageNode) return new RadioGroup(existing);
    return keep(new RadioGroup(nodeWith("div", "", { name: source })));
  },

  createSelect(source) {
    const existing = source?.elt ?? source;
    if (existing instanceof PageNode) return new Menu(existing);
    return keep(new Menu(nodeWith("select", "", { multiple: source === true ? "true" : undefined })), 22, 19);
  },

  createSlider(min, max, value, step) {
    const node = nodeWith("input", "", { type: "range" });
    // A browser's slider starts at 50, and each new setting moves it only as far as it must.
    for (const [name, setting] of Object.entries({ min, max, step: step === 0 ? "any" : step })) {
      const before = node.value;
      node.setAttribute(name, setting);
      node.value = before;
    }
    if (typeof value === "number") node.value = value;
    return keep(new Element(node), 129, 16);
  },

  select(selectors, container) {
    const node = find(selectors, rootOf(container));
    return node && wrap(node);
  },

  selectAll: (selectors, container) => findAll(selectors, rootOf(container)).map(wrap),

  removeElements() {
    for (const element of made) element.remove();
    made.clear();
  },
};

export const methods = {
  /** @type {(this: any, value?: unknown) => Element} */
  createColorPicker(value) {
    const node = nodeWith("input", "", { type: "color" });
    if (value !== undefined) node.value = this.color(value).toString("#rrggbb");
    return keep(Object.assign(new Element(node), { color: () => this.color(node.value) }), 50, 27);
  },
};
