import { download } from "../download";
import { opponent, type Solution } from "../messages";
import { Button, Setting, Spotlit, Working, type Props } from "./controls";
import { Fouls } from "./fouls";

function Trial({ app, trial }: Props & { trial: Solution }) {
  const { words } = app;
  const { solve } = app.activities;
  const { result, depth } = app.game.view;
  const defender = words.sides[opponent(solve.case?.attacker ?? "black")];
  return (
    <>
      <p class="status">
        {result !== null ? (
          words.defenceFailed
        ) : solve.defending ? (
          words.defend(defender, trial.plies - 1)
        ) : (
          <Working>{words.thinking}</Working>
        )}
      </p>
      <div class="row">
        <Button disabled={depth < (solve.case?.path.length ?? 0) + 2} onClick={() => solve.retract()}>
          {words.retract}
        </Button>
        <Button disabled={!solve.defending || result !== null} onClick={() => solve.click("pass")}>
          {words.passMove}
        </Button>
        <Button onClick={() => solve.tryDefences()}>{words.startOver}</Button>
      </div>
    </>
  );
}

function Answer({ app }: Props) {
  const { words, engine } = app;
  const { solve } = app.activities;
  if (!solve.case) {
    return <p class="muted">{words.solveHelp}</p>;
  }
  const { kind, attacker, solution, proof } = solve.case;
  if (solve.trial) {
    return <Trial app={app} trial={solve.trial} />;
  }
  if (!solution) {
    return <Working>{words.solving(kind)}</Working>;
  }
  if (solution.outcome !== "won") {
    return (
      <p class="status">
        {solution.outcome === "none" ? words.noWin(words.sides[attacker], kind) : words.undecided(kind)}
      </p>
    );
  }
  const sgf = proof?.sgf;
  return (
    <>
      <p class="status">{words.hasWin(words.sides[attacker], kind, solution.plies)}</p>
      <Spotlit app={app} spotlight={{ id: "win", side: attacker, line: solution.line }}>
        {solution.line.join(" ")}
        {solution.line.length < solution.plies && " …"}
      </Spotlit>
      <p class="muted">
        {sgf
          ? words.proofChecked(proof.moves ?? 0)
          : proof
            ? words.proofTooLarge
            : engine.busy && <Working>{words.proving}</Working>}
      </p>
      <div class="row">
        <Button primary onClick={() => solve.tryDefences()}>
          {words.tryDefences}
        </Button>
        <Button disabled={!sgf} onClick={() => download("proof.sgf", sgf ?? "")}>
          {words.saveProof}
        </Button>
      </div>
    </>
  );
}

export function SolvePanel({ app }: Props) {
  const { words, engine } = app;
  const { solve } = app.activities;
  return (
    <>
      <section class="card" aria-label={words.activities.solve}>
        <div class="row">
          {(["VCF", "VCT"] as const).map((kind) => (
            <Button
              primary={!solve.case}
              disabled={app.game.view.result !== null}
              onClick={() => solve.find(kind)}
            >
              {words.find(kind)}
            </Button>
          ))}
          <Button disabled={!engine.busy} onClick={() => app.stop()}>
            {words.stop}
          </Button>
        </div>
        <div class="stack" aria-live="polite">
          <Answer app={app} />
        </div>
        <Setting app={app} name="solveSeconds" label={words.timeLimit} text={words.seconds} />
      </section>
      <Fouls app={app} />
    </>
  );
}
