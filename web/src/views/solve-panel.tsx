import type { Solve } from "../activities/solve";
import { download } from "../download";
import { opponent } from "../engine/messages";
import type { Finding } from "../storage/entry";
import { Button, Setting, Spotlit, Working, type Props } from "./controls";

function Trial({ app, trial }: Props & { trial: NonNullable<Solve["trial"]> }) {
  const { words } = app;
  const { solve } = app.activities;
  const { result, depth } = app.game.view;
  const defender = words.sides[opponent(trial.finding.position.side)];
  return (
    <>
      <p class="status">
        {result !== null ? (
          words.defenceFailed
        ) : solve.defending ? (
          words.defend(defender, trial.rest.plies - 1)
        ) : (
          <Working app={app}>{words.thinking}</Working>
        )}
      </p>
      <div class="row">
        <Button disabled={depth < trial.path.length + 2} onClick={() => solve.retract()}>
          {words.retract}
        </Button>
        <Button disabled={!solve.defending || result !== null} onClick={() => solve.click("pass")}>
          {words.passMove}
        </Button>
        <Button onClick={() => solve.tryDefences()}>{words.startOver}</Button>
        <SaveProof app={app} finding={trial.finding} />
      </div>
    </>
  );
}

function SaveProof({ app, finding }: Props & { finding: Finding }) {
  const sgf = finding.proof?.sgf;
  return (
    <Button disabled={!sgf} onClick={() => download("proof.sgf", sgf ?? "")}>
      {app.words.saveProof}
    </Button>
  );
}

function Answer({ app }: Props) {
  const { words } = app;
  const { solve } = app.activities;
  const { finding, trial, working } = solve;
  if (trial) {
    return <Trial app={app} trial={trial} />;
  }
  if (working?.name === "solve") {
    return <Working app={app}>{words.solving(working.kind)}</Working>;
  }
  if (!finding) {
    return <p class="muted">{words.solveHelp}</p>;
  }
  const { kind, position, solution, proof } = finding;
  if (solution.outcome !== "won") {
    return (
      <p class="status">
        {solution.outcome === "none" ? words.noWin(words.sides[position.side], kind) : words.undecided(kind)}
      </p>
    );
  }
  const proving = working?.name === "prove";
  return (
    <>
      <p class="status">{words.hasWin(words.sides[position.side], kind, solution.plies)}</p>
      <Spotlit app={app} spotlight={{ id: "win", side: position.side, line: solution.line }}>
        {solution.line.join(" ")}
        {solution.line.length < solution.plies && " …"}
      </Spotlit>
      <p class="muted">
        {proof?.sgf
          ? words.proofChecked(proof.moves ?? 0)
          : proof
            ? words.proofTooLarge
            : proving && <Working app={app}>{words.proving}</Working>}
      </p>
      <div class="row">
        <Button primary disabled={proving} onClick={() => solve.tryDefences()}>
          {words.tryDefences}
        </Button>
        <SaveProof app={app} finding={finding} />
      </div>
    </>
  );
}

/** The game's proofs for other positions. */
function Kept({ app }: Props) {
  const { words } = app;
  const { finding } = app.activities.solve;
  const others = app.session.proofs.filter((other) => other !== finding && other.proof?.sgf);
  return others.length === 0 ? null : (
    <section class="card" aria-label={words.keptProofs}>
      <h2>{words.keptProofs}</h2>
      {others.map((other) => (
        <div class="row spread">
          <p>
            {words.hasWin(words.sides[other.position.side], other.kind, other.solution.plies)}{" "}
            <span class="muted">
              {words.withStones(other.position.stones.length, other.solution.line[0])}
            </span>
          </p>
          <SaveProof app={app} finding={other} />
        </div>
      ))}
    </section>
  );
}

export function SolvePanel({ app }: Props) {
  const { words } = app;
  const { solve } = app.activities;
  return (
    <>
      <section class="card" aria-label={words.activities.solve}>
        <div class="row">
          {(["VCF", "VCT"] as const).map((kind) => (
            <Button
              primary={!solve.finding}
              disabled={app.game.view.result !== null}
              onClick={() => solve.find(kind)}
            >
              {words.find(kind)}
            </Button>
          ))}
          <Button disabled={!solve.working} onClick={() => app.stop()}>
            {words.stop}
          </Button>
        </div>
        <div class="stack" aria-live="polite">
          <Answer app={app} />
        </div>
        <Setting app={app} name="solveSeconds" label={words.timeLimit} text={words.seconds} />
      </section>
      <Kept app={app} />
    </>
  );
}
