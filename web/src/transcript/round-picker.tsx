import type { ComponentChildren } from "preact";
import { range } from "../../../src/kernel/numbers.ts";
import { setQuery } from "../route.ts";

const MOST_BUTTONS = 24;

interface SliderProps {
  readonly first?: number;
  readonly last: number;
  readonly round: number;
  onChange(round: number): void;
}

interface RoundPickerProps extends Omit<SliderProps, "onChange">, Partial<Pick<SliderProps, "onChange">> {
  /** Says what is worth a look in a round, if anything. */
  flag?(round: number): string | undefined;
  /** Controls that stay in sight while the page scrolls. */
  readonly children?: ComponentChildren;
}

const goTo = (round: number) => setQuery({ round });

export function RoundPicker({ first = 1, last, round, flag, onChange = goTo, children }: RoundPickerProps) {
  if (last - first >= MOST_BUTTONS) {
    return (
      <div class="steps">
        <Slider {...{ first, last, round, onChange }} />
        {children}
      </div>
    );
  }
  return (
    <>
      <nav class="picker" aria-label="Rounds">
        <span>Round</span>
        {range(last - first + 1).map((index) => (
          <button
            key={index}
            type="button"
            class={flag?.(first + index) ? "flagged" : undefined}
            title={flag?.(first + index)}
            aria-current={first + index === round}
            onClick={() => onChange(first + index)}
          >
            {first + index}
          </button>
        ))}
      </nav>
      {children && <div class="steps">{children}</div>}
    </>
  );
}

interface StepperProps extends Pick<SliderProps, "round" | "onChange"> {
  /** In order. */
  readonly marked: readonly number[];
}

/** A button with nowhere to go is not `disabled`, which would drop the focus. */
export function Stepper({ marked, round, onChange }: StepperProps) {
  const step = (label: string, text: string, to: number | undefined) => (
    <button type="button" aria-label={label} aria-disabled={to === undefined} onClick={() => to && onChange(to)}>
      {text}
    </button>
  );
  const place = marked.indexOf(round) + 1;
  return (
    <div class="picker">
      {step(
        "Previous marked round",
        "← Previous",
        marked.findLast((number) => number < round),
      )}
      {step(
        "Next marked round",
        "Next marked round →",
        marked.find((number) => number > round),
      )}
      <output>
        {place > 0 && `${place} of `}
        {marked.length} marked
      </output>
    </div>
  );
}

export function Slider({ first = 1, last, round, onChange }: SliderProps) {
  return (
    <div class="picker">
      <span>Round</span>
      <button type="button" aria-label="Previous round" onClick={() => onChange(Math.max(first, round - 1))}>
        ←
      </button>
      <input
        type="range"
        aria-label="Round"
        {...{ min: first, max: last, value: round }}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <button type="button" aria-label="Next round" onClick={() => onChange(Math.min(last, round + 1))}>
        →
      </button>
      <output>
        {round} of {last}
      </output>
    </div>
  );
}
