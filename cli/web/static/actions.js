// A form is an action with fields left to fill.
//
//   <form data-action='{"type": "mark", "who": "ada"}'>      what is fixed
//   <input name="lasts.count" data-type="integer">           a field, by its path
//
// A control that is empty or not ticked leaves the action as it is. The action is sent in place of
// the null in the `data-within` of its button or its form. A list in `who` makes one action for each,
// with whatever `each` holds for that one alone.
const READERS = {
  string: (text) => text,
  integer: Number,
  boolean: (text) => text !== "false",
  json: (text) => JSON.parse(text),
  integers: (text) => text.match(/\d+/g)?.map(Number),
  array: (text, earlier = []) => [...earlier, text],
};

function change(action, path, changed) {
  const steps = path.split(".");
  const last = steps.pop();
  const holder = steps.reduce((part, step) => (part[step] ??= {}), action);
  holder[last] = changed(holder[last]);
}

export function actionOf(form, button) {
  const action = JSON.parse(form.dataset.action);
  for (const control of form.querySelectorAll("[name]:enabled")) {
    const isLeft = control.matches("[type=radio], [type=checkbox]")
      ? !control.checked
      : control.matches("button") && control !== button;
    const read = READERS[control.dataset.type ?? "string"];
    if (!isLeft && control.value.trim()) change(action, control.name, (earlier) => read(control.value, earlier));
  }
  const within = button?.dataset.within ?? form.dataset.within ?? "null";
  const wrapped = (inner) => JSON.parse(within, (_key, value) => value ?? inner);
  const { each = {}, ...common } = action;
  return Array.isArray(action.who)
    ? { type: "several", actions: action.who.map((who) => wrapped({ ...common, who, ...each[who] })) }
    : wrapped(action);
}

/** The control of a refusal's field, whose path may start at what the form's action was sent in. */
export function controlOf(form, field) {
  const controls = [...form.querySelectorAll("[name]")];
  const pathOf = ({ name }) => `${name}.`;
  for (const steps = field ? field.split(".") : []; steps.length; steps.shift()) {
    const path = `${steps.join(".")}.`;
    const found = controls.find((control) => pathOf(control).startsWith(path) || path.startsWith(pathOf(control)));
    if (found) return found;
  }
}
