// The opening rule: choosing it, the decision that is due, and those that were made.
import { deedsOf } from "../activities/opening";
import type { Action } from "../engine/messages";
import { firstColour } from "../match";
import { isPoint } from "../points";
import { CHOICES, openingChoiceOf, openingRuleOf, type OpeningChoice } from "../settings";
import { actionText, deedText, openingRuleText, taskText } from "../words";
import { Button, Select, StoneIcon, type Props } from "./controls";

interface RuleProps<Rule> extends Props {
  choice: { opening: Rule; mostOffers: number };
  rules: readonly Rule[];
  onChange(choice: { opening: Rule; mostOffers: number }): void;
}

/** Null stands for a record that names no rule. */
export function OpeningRuleSelect<Rule extends OpeningChoice["opening"] | null>(props: RuleProps<Rule>) {
  const { app, choice, rules, onChange } = props;
  const { words } = app;
  return (
    <div class="row">
      <Select
        label={words.openingRule}
        value={choice.opening}
        values={rules}
        text={(rule) => (rule === null ? words.notStated : words.openingRules[rule])}
        onChange={(opening) => onChange({ mostOffers: choice.mostOffers, opening })}
      />
      {choice.opening === "soosorv" && (
        <Select
          label={words.mostOffers}
          value={choice.mostOffers}
          values={CHOICES.mostOffers}
          text={String}
          onChange={(mostOffers) => onChange({ opening: choice.opening, mostOffers })}
        />
      )}
    </div>
  );
}

/** Who is to do what. */
export function Task({ app }: Props) {
  const { words } = app;
  const { opening } = app.game.view;
  const actor = opening.actor ?? "black";
  const who = words.named(words.roles[firstColour(actor, opening)], words.sides[actor]);
  return <>{words.task(who, taskText(words, opening))}</>;
}

/** A button for each action that is no point. */
export function Choices({ app, onChoose }: Props & { onChoose(action: Action): void }) {
  const { words } = app;
  const { allowed, step, actor } = app.game.view.opening;
  if (allowed.some(isPoint)) {
    return null;
  }
  return step === "declare" ? (
    <div class="numbers" role="group" aria-label={words.declareOffers}>
      {allowed.map((number) => (
        <Button onClick={() => onChoose(number)}>{number}</Button>
      ))}
    </div>
  ) : (
    <div class="row">
      {allowed.map((action) => (
        <Button primary onClick={() => onChoose(action)}>
          {actionText(words, action, actor)}
        </Button>
      ))}
    </div>
  );
}

function RecordRule({ app }: Props) {
  const { game, settings } = app;
  const { opening, position } = game.view;
  const fits = (kind: OpeningChoice["opening"]) =>
    game.demands(openingRuleOf({ opening: kind, mostOffers: 1 })).least_side <=
    Math.min(position.width, position.height);
  const choice = { mostOffers: settings.mostOffers, ...openingChoiceOf(opening.rule) };
  return (
    <OpeningRuleSelect
      app={app}
      choice={opening.stated ? choice : { ...choice, opening: null }}
      rules={[null, ...CHOICES.opening.filter(fits)]}
      onChange={({ opening: kind, mostOffers }) =>
        app.setOpeningRule(kind && openingRuleOf({ opening: kind, mostOffers }))
      }
    />
  );
}

export function OpeningCard({ app }: Props) {
  const { words, session } = app;
  const { opening } = app.game.view;
  const { rule, name, code, known, actions } = opening;
  const sets = session.tab === "analyse" || session.tab === "review";
  const facts = [
    !sets && rule !== "free" && openingRuleText(words, rule),
    name && code && words.openingName(name, code),
  ].filter(Boolean);
  const supposes = opening.turns.slice(known).some(({ step }) => step === "swap");
  const deeds = deedsOf(opening, 0, supposes ? known : actions.length);
  if (!sets && facts.length === 0) {
    return null;
  }
  return (
    <section class="card" aria-label={words.opening}>
      <h2>{[words.opening, ...facts].join(" · ")}</h2>
      {sets && <RecordRule app={app} />}
      {deeds.length > 0 && (
        <ol class="deeds">
          {deeds.map((deed) => (
            <li>
              <button type="button" class="spotlit" onClick={() => app.rewind(deed.index)}>
                <StoneIcon side={deed.actor} />
                {deedText(words, deed, session.match)}
              </button>
            </li>
          ))}
        </ol>
      )}
      {(supposes || (opening.step && !opening.in_force)) && <p class="muted">{words.undecidedOpening}</p>}
      {opening.departs && <p class="muted">{words.triedOpening}</p>}
    </section>
  );
}
