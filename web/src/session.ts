// The entry that this tab works on: its record, players, reviews and proofs, with undo and redo.
import type { Game } from "./engine/game";
import type { Match } from "./match";
import {
  newClaim,
  summaryOf,
  type Claim,
  type Finding,
  type State,
  type Tab,
  type Verdicts,
} from "./storage/entry";
import type { Library, Opened } from "./storage/library";

// Of SGF, in all the steps that can be undone.
const MAX_HISTORY_CHARACTERS = 50e6;

/** Joins an edit to the step before: always, or if that was of the same kind and nothing came between. */
export type Joining = true | string;

export class Session {
  claim: Claim = newClaim();
  reviews: Verdicts[] = [];
  /** Facts about positions, which Undo leaves alone. */
  proofs: Finding[] = [];
  tab: Tab = "play";
  private past: State[] = [];
  private future: State[] = [];
  private latest: { kind?: Joining; view?: object } = {};
  private editing = false;
  private edited = false;

  constructor(
    readonly game: Game,
    private readonly library: Library,
    public match: Match,
  ) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Makes a new entry of the record that the game now holds. A new game is stored once it is edited. */
  begin(match: Match, tab: Tab, name = ""): void {
    this.reset(newClaim({ name }), { match, tab, reviews: [], proofs: [] });
    this.edited = !match.own;
  }

  resume({ claim, content }: Opened): void {
    this.game.restore(content.record);
    this.reset(claim, content);
  }

  /** Every change of the record goes through here, and becomes one step of Undo with those inside it. */
  edit<Value>(change: () => Value, joining?: Joining): Value {
    if (this.editing) {
      return change();
    }
    const before = this.state();
    const joins =
      joining === true || (joining && this.latest.kind === joining && this.latest.view === this.game.view);
    this.editing = true;
    try {
      return change();
    } finally {
      this.editing = false;
      const { record, reviews } = this.state();
      if (
        record.sgf !== before.record.sgf ||
        record.tried !== before.record.tried ||
        reviews !== before.reviews
      ) {
        if (!joins) {
          this.remember(before);
        }
        this.future = [];
        this.latest = { kind: joining, view: this.game.view };
        this.edited = true;
      }
    }
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  setProofs(proofs: Finding[]): void {
    this.proofs = proofs;
    this.edited = true;
  }

  save(): void {
    const content = {
      ...this.state(),
      proofs: this.proofs,
      tab: this.tab,
      summary: summaryOf(this.game),
    };
    void this.library.save(this.claim, content, this.edited);
    this.edited = false;
  }

  private reset(
    claim: Claim,
    { match, tab, reviews, proofs }: Pick<Session, "match" | "tab" | "reviews" | "proofs">,
  ): void {
    Object.assign(this, { claim, match: { ...match }, tab, reviews, proofs });
    this.past = [];
    this.future = [];
    this.edited = false;
  }

  private state(): State {
    return { record: this.game.snapshot(), match: { ...this.match }, reviews: this.reviews };
  }

  private remember(state: State): void {
    this.past.push(state);
    let size = this.past.reduce((sum, { record }) => sum + record.sgf.length, 0);
    while (size > MAX_HISTORY_CHARACTERS && this.past.length > 1) {
      size -= this.past.shift()?.record.sgf.length ?? 0;
    }
  }

  private travel(from: State[], to: State[]): void {
    const state = from.pop();
    if (state) {
      to.push(this.state());
      this.game.restore(state.record);
      // Who plays is no edit, and stays as it is.
      this.match = { ...state.match, black: this.match.black, white: this.match.white };
      this.reviews = state.reviews;
      this.edited = true;
    }
  }
}
