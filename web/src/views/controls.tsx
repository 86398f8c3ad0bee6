// The small parts that the panels and dialogs are made of.
import type { ComponentChildren } from "preact";
import type { Spotlight } from "../activities/activity";
import type { App } from "../app";
import type { Point, Side } from "../engine/messages";
import { CHOICES, type Settings } from "../settings";

export interface Props {
  app: App;
}

const ICONS = {
  new: "M12 5v14M5 12h14",
  open: "M3 7v11h16l2-8H7l-2 8M3 7V5h6l2 2h7v3",
  save: "M12 4v11M7 10l5 5 5-5M5 19h14",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  games: "M8 6h12M8 12h12M8 18h12M4 6h.01M4 12h.01M4 18h.01",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  rotate: "M4 11h9v9H4zM9 5h5a5 5 0 0 1 5 5v3M16 10l3 3 3-3",
  mirror: "M12 3v18M9 7v10H3zM15 7v10h6z",
  rename: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6L6 18",
  start: "M7 6v12M17 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  end: "M17 6v12M7 6l6 6-6 6",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  onClick(): unknown;
  children: ComponentChildren;
  /** For a button that shows only an icon. */
  label?: string;
  primary?: boolean;
  disabled?: boolean;
}

/** A button that is really disabled would drop the keyboard's focus. */
export function Button({ onClick, children, label, primary, disabled }: ButtonProps) {
  return (
    <button
      type="button"
      class={primary ? "button primary" : label ? "button plain" : "button"}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      {children}
    </button>
  );
}

export function StoneIcon({ side }: { side: Side }) {
  return <span class={`stone-icon ${side}`} aria-hidden="true" />;
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  values: readonly Value[];
  text(value: Value): string;
  onChange(value: Value): void;
}

export function Select<Value>({ label, value, values, text, onChange }: ChoiceProps<Value>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={String(value)}
        onChange={(event) => onChange(values[event.currentTarget.selectedIndex])}
      >
        {values.map((option) => (
          <option value={String(option)}>{text(option)}</option>
        ))}
      </select>
    </label>
  );
}

export function Segments<Value>({ label, value, values, text, onChange }: ChoiceProps<Value>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {values.map((option) => (
        <button type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text(option)}
        </button>
      ))}
    </div>
  );
}

export function Checkbox(props: { label: string; checked: boolean; onChange(checked: boolean): void }) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface SettingProps<Name extends keyof Settings> extends Props {
  name: Name;
  label: string;
  text(value: Settings[Name]): string;
  /** Whether the engine's work depends on it. */
  restarts?: boolean;
}

export function Setting<Name extends keyof Settings>({
  app,
  name,
  label,
  text,
  restarts,
}: SettingProps<Name>) {
  const onChange = (value: Settings[Name]) => {
    app.set({ [name]: value });
    if (restarts) {
      app.update();
    }
  };
  const values = CHOICES[name] as readonly unknown[] as Settings[Name][];
  return <Select label={label} value={app.settings[name]} values={values} text={text} onChange={onChange} />;
}

export function EncodingSetting({ app }: Props) {
  const { words } = app;
  const text = (name: Settings["encoding"]) => `${words.encodings[name]} (${name.toUpperCase()})`;
  return <Setting app={app} name="encoding" label={words.encoding} text={text} />;
}

/** The mirror images of a move. */
export function Mirrors({ points = [] }: { points?: Point[] }) {
  return points.length > 0 ? <span class="muted mirrors">= {points.join(" ")}</span> : null;
}

/** Shows a line or a shape on the board while the mouse is over it, or from one tap to the next. */
export function Spotlit({
  app,
  spotlight,
  children,
}: Props & { spotlight: Spotlight; children: ComponentChildren }) {
  const pinned = app.pinned?.id === spotlight.id;
  const hover = (event: PointerEvent, hovered: Spotlight | null) => {
    app.hovered = event.pointerType === "mouse" ? hovered : null;
    app.redraw();
  };
  const pin = () => {
    app.pinned = pinned ? null : spotlight;
    app.redraw();
  };
  return (
    <button
      type="button"
      class="spotlit"
      aria-pressed={pinned}
      onPointerEnter={(event) => hover(event, spotlight)}
      onPointerLeave={(event) => hover(event, null)}
      onClick={pin}
    >
      {children}
    </button>
  );
}

/** What the tab's engine is doing, once it has loaded. */
export function Working({ app, children }: Props & { children: ComponentChildren }) {
  return (
    <span class="working">
      <span class="spinner" aria-hidden="true" />
      {app.tabEngine.loading ? app.words.loading : children}
    </span>
  );
}
