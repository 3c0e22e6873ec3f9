-- General lemmas and tactics for the proofs. No statement mentions them, so a reader may skip this file.
namespace Zeck
open Classical

theorem chosen {α : Type} [Nonempty α] (p : α → Prop) : (∃ y, p y) ↔ p (epsilon p) :=
  ⟨epsilon_spec, Exists.intro _⟩

-- Lists

theorem head_cons {α : Type} (a d : α) (L : List α) : (a :: L).headD d = a := rfl
theorem head_tail {α : Type} (L : List α) (d : α) : L = [] ∨ L = L.headD d :: L.tail := by cases L <;> simp
grind_pattern head_tail => L.headD d

macro "zeck_lists" : tactic => `(tactic|
  grind (splits := 400) (gen := 40) (ematch := 40) (splitImp := true) -verbose only
    [= head_cons, = List.tail_cons, usr head_tail])
macro "zeck_close" : tactic => `(tactic| first
  | grind (splits := 400) (gen := 40) (ematch := 40) (splitImp := true) -verbose only [= head_cons, = List.tail_cons]
  | zeck_lists)

-- Measures, induction and recursion

theorem integers : WellFounded fun a b : Int => 0 ≤ a ∧ a < b :=
  Subrelation.wf (fun {a b} h => show a.toNat < b.toNat by omega) (measure Int.toNat).wf

theorem lists {α : Type} : WellFounded fun A B : List α => B ≠ [] ∧ A = B.tail :=
  Subrelation.wf (fun {A B} h => show A.length < B.length by cases B <;> simp_all) (measure List.length).wf

theorem pairs {α β : Type} {r : α → α → Prop} {s : β → β → Prop} (hr : WellFounded r) (hs : WellFounded s) :
    WellFounded fun x y : α × β => r x.1 y.1 ∨ (x.1 = y.1 ∧ s x.2 y.2) :=
  Subrelation.wf Prod.lex_def.2 (Prod.lex ⟨r, hr⟩ ⟨s, hs⟩).wf

theorem descend {μ : Type} {r : μ → μ → Prop} (wf : WellFounded r) (C : μ → Prop)
    (step : ∀ m, (∀ k, r k m → C k) → C m) (m : μ) : C m := wf.induction m step

-- If Φ f looks at f only where the measure is smaller, then f = Φ f has just one solution.
-- `app` and `lam` pass between a function of several arguments and a function of their tuple.
theorem solved {α β γ μ : Type} [Nonempty β] [Nonempty γ] {r : μ → μ → Prop} (wf : WellFounded r) (m : α → μ)
    (app : γ → α → β) (lam : (α → β) → γ) (there : ∀ u, app (lam u) = u) (back : ∀ f, lam (app f) = f) (Φ : γ → γ)
    (looks : ∀ f g x, (∀ y, r (m y) (m x) → app f y = app g y) → app (Φ f) x = app (Φ g) x) (f : γ) :
    f = Φ f ↔ f = epsilon fun f => f = Φ f := by
  have same {f g : γ} (h : ∀ x, app f x = app g x) : f = g := by rw [← back f, ← back g, funext h]
  have wf := InvImage.wf m wf
  let u : α → β := wf.fix fun x earlier =>
    app (Φ (lam fun y => if h : r (m y) (m x) then earlier y h else ofNonempty)) x
  have solves : lam u = Φ (lam u) := same fun x => by
    rw [there]
    refine (wf.fix_eq _ x).trans (looks _ _ x fun y h => ?_)
    rw [there, there, dif_pos h]
  have chosen := epsilon_spec (p := fun f => f = Φ f) ⟨_, solves⟩
  refine ⟨fun h => same fun x => ?_, fun h => h ▸ chosen⟩
  induction x using wf.induction with
  | _ x ih => exact (congrArg (app · x) h).trans ((looks _ _ x ih).trans (congrArg (app · x) chosen).symm)

-- Products, and integers among the reals

section Arithmetic
open Lean.Grind Std
attribute [local instance] Ring.intCast
variable {K : Type} [CommRing K]

theorem cast_numeral (n : Nat) : ((no_index (OfNat.ofNat n) : Int) : K) = OfNat.ofNat n := Ring.intCast_ofNat n
theorem cast_ite (c : Prop) [Decidable c] (a b : Int) :
    ((if c then a else b : Int) : K) = if c then (a : K) else (b : K) := by split <;> rfl

variable [LE K] [LT K] [LawfulOrderLT K] [IsLinearOrder K] [OrderedRing K]

omit [CommRing K] [OrderedRing K] in
theorem compared (a b : K) : a < b ∨ b < a ∨ a = b := by grind

theorem product (a b : K) : a < 0 ∨ b < 0 ∨ 0 ≤ a * b := by
  have := OrderedRing.mul_nonneg (a := a) (b := b)
  grind

theorem positive_product (a b : K) : a ≤ 0 ∨ b ≤ 0 ∨ 0 < a * b := by
  have := OrderedRing.mul_pos (a := a) (b := b)
  grind

theorem square (a : K) : 0 ≤ a * a := by
  have := product a a
  have := product (-a) (-a)
  grind

theorem positive_square (a : K) : a = 0 ∨ 0 < a * a := by
  have := positive_product a a
  have := positive_product (-a) (-a)
  grind

theorem multiple (a b : K) : a < 0 ∨ 0 < a ∨ (a * b ≤ 0 ∧ 0 ≤ a * b) := by
  by_cases h : a = 0
  · subst h; grind
  · grind

variable (K) in
theorem cast (a b : Int) : b < a ∨ (a : K) ≤ b := by
  have := OrderedRing.nonneg_intCast_of_nonneg (R := K) (b - a)
  rw [Ring.intCast_sub] at this
  grind
end Arithmetic

theorem scaled {K : Type} [Lean.Grind.Field K] (a b x : K) : a / b * x = a * x / b := by grind

-- `grind` loses track of a fraction that is a branch of an `if`, so the second try takes each `if` apart first.
open Lean.Grind.Ring in
macro "zeck_reals" : tactic => `(tactic| (
  intros
  try simp only [intCast_add, intCast_sub, intCast_mul, intCast_neg, cast_numeral, cast_ite] at *
  all_goals first | zeck_close | (split at * <;> (repeat' split at *) <;> first | contradiction | zeck_close)))
open Lean.Grind.Ring in
macro "zeck_restated" h:ident : tactic => `(tactic| first
  | exact $h
  | (simp only [intCast_add, intCast_sub, intCast_mul, intCast_neg, cast_numeral, scaled, Lean.Grind.Semiring.one_mul] at $h:ident ⊢
     exact $h)
  | zeck_reals)
macro "zeck_plain" : tactic => `(tactic| first | (simp; done) | zeck_reals)
macro "zeck_alike" : tactic => `(tactic| first | rfl | (simp [and_assoc, or_assoc]; done) | zeck_reals)

-- What `cbv` needs in order to compute a proposition

section Computing
variable {α : Type} (a b : α) (A B : List α) (p q : Prop)
@[cbv_eval] theorem nil_nil : (([] : List α) = []) = True := by simp
@[cbv_eval] theorem nil_cons : ([] = a :: A) = False := by simp
@[cbv_eval] theorem cons_nil : (a :: A = []) = False := by simp
@[cbv_eval] theorem cons_cons : (a :: A = b :: B) = (a = b ∧ A = B) := by simp
@[cbv_eval] theorem not_true : (¬True) = False := by simp
@[cbv_eval] theorem not_false : (¬False) = True := by simp
@[cbv_eval] theorem true_iff : (True ↔ p) = p := by simp
@[cbv_eval] theorem false_iff : (False ↔ p) = ¬p := by simp
theorem imp_or : (p → q) = (¬p ∨ q) := by grind
end Computing

-- Moves on multisets, one rule at a time

section Moves
variable {ρ : Type} {r : ρ} {rules : List ρ} {a b : Prop}

theorem among_none {p : ρ → Prop} : (∃ r ∈ ([] : List ρ), p r) ↔ False := by simp
theorem among_more {p : ρ → Prop} (h : p r ↔ a) (g : (∃ s ∈ rules, p s) ↔ b) : (∃ s ∈ r :: rules, p s) ↔ a ∨ b := by
  simp [← h, ← g]
theorem among_some (M : ρ → List Int → List Int → Prop) (rules : List ρ) (P : List Int) :
    (∃ Q, ∃ r ∈ rules, M r P Q) ↔ ∃ r ∈ rules, ∃ Q, M r P Q := by grind
theorem among_unless {p : ρ → Prop} : (a ∧ ∃ r ∈ rules, p r) ↔ ∃ r ∈ rules, a ∧ p r := by grind
theorem some_or_else {p q : List Int → Prop} : (∃ Q, p Q ∨ (a ∧ q Q)) ↔ (∃ Q, p Q) ∨ (a ∧ ∃ Q, q Q) := by grind

-- Moves on lists. `M r k P Q` is a move by the rule r after k terms.

variable {M : ρ → Nat → List Int → List Int → Prop} {P : List Int} {here : List Int → Prop} {fits : Prop}

theorem between (R : List Int → List Int → Prop) {A B P Q} (h : R A B) (p : A = P) (q : B = Q) : R P Q := p ▸ q ▸ h

structure Shifts (M : ρ → Nat → List Int → List Int → Prop) : Prop where
  later : ∀ r k P Q a, M r k P Q → M r (k + 1) (a :: P) (a :: Q)
  earlier : ∀ r k P Q, M r k P Q → P ≠ [] ∧ (k ≠ 0 → Q ≠ [] ∧ P.headD 0 = Q.headD 0 ∧ M r (k - 1) P.tail Q.tail)

theorem Shifts.succ (s : Shifts M) (r k P Q) :
    M r (k + 1) P Q ↔ P ≠ [] ∧ Q ≠ [] ∧ P.headD 0 = Q.headD 0 ∧ M r k P.tail Q.tail := by
  refine ⟨fun h => ⟨(s.earlier _ _ _ _ h).1, (s.earlier _ _ _ _ h).2 (by omega)⟩, fun ⟨p, q, e, h⟩ => ?_⟩
  match P, Q, p, q with
  | a :: P, b :: Q, _, _ => cases e; exact s.later _ _ _ _ _ h

theorem Shifts.lifted (s : Shifts M) {r k Q} (p : P ≠ []) (h : M r k P.tail Q) : M r (k + 1) P (P.headD 0 :: Q) :=
  (s.succ ..).2 ⟨p, nofun, rfl, h⟩

-- `here Q` says that Q comes from a move at the front of P, and `fits` that there is one.
structure Front (M : ρ → Nat → List Int → List Int → Prop) (rules : List ρ) (P : List Int)
    (here : List Int → Prop) (fits : Prop) : Prop where
  move : ∀ Q, (∃ r ∈ rules, M r 0 P Q) ↔ here Q
  can : (∃ Q, here Q) ↔ fits

theorem Front.none : Front M [] P (fun _ => False) False := by constructor <;> simp
theorem Front.more {leads : List Int → Prop} (h : ∀ Q, M r 0 P Q ↔ leads Q) (c : (∃ Q, leads Q) ↔ a)
    (f : Front M rules P here fits) : Front M (r :: rules) P (fun Q => leads Q ∨ here Q) (a ∨ fits) :=
  ⟨fun Q => among_more (p := fun r => M r 0 P Q) (h Q) (f.move Q), exists_or.trans (or_congr c f.can)⟩
theorem some_result {R : List Int} : (∃ Q, a ∧ Q = R) ↔ a := by simp

variable (s : Shifts M) (f : Front M rules P here fits)
include s f

theorem anywhere (Q) : (∃ r ∈ rules, ∃ k, M r k P Q) ↔
    here Q ∨ (P ≠ [] ∧ Q ≠ [] ∧ P.headD 0 = Q.headD 0 ∧ ∃ r ∈ rules, ∃ k, M r k P.tail Q.tail) := by
  rw [← f.move]
  constructor
  · rintro ⟨r, m, _ | k, h⟩
    · exact .inl ⟨r, m, h⟩
    · have ⟨p, q, e, h⟩ := (s.succ ..).1 h
      exact .inr ⟨p, q, e, r, m, k, h⟩
  · rintro (⟨r, m, h⟩ | ⟨p, q, e, r, m, k, h⟩)
    · exact ⟨r, m, 0, h⟩
    · exact ⟨r, m, k + 1, (s.succ ..).2 ⟨p, q, e, h⟩⟩

theorem somewhere : (∃ Q, ∃ r ∈ rules, ∃ k, M r k P Q) ↔ fits ∨ (P ≠ [] ∧ ∃ Q, ∃ r ∈ rules, ∃ k, M r k P.tail Q) := by
  rw [← f.can]
  constructor
  · rintro ⟨Q, h⟩
    exact ((anywhere s f Q).1 h).imp (⟨Q, ·⟩) fun ⟨p, _, _, h⟩ => ⟨p, _, h⟩
  · rintro (⟨Q, h⟩ | ⟨p, Q, r, m, k, h⟩)
    · exact ⟨Q, (anywhere s f Q).2 (.inl h)⟩
    · exact ⟨_, r, m, _, s.lifted p h⟩

theorem leftmost (Q) : (∃ r ∈ rules, ∃ k, M r k P Q ∧ ∀ s ∈ rules, ∀ l R, M s l P R → k ≤ l) ↔
    here Q ∨ (¬fits ∧ P ≠ [] ∧ Q ≠ [] ∧ P.headD 0 = Q.headD 0 ∧
      ∃ r ∈ rules, ∃ k, M r k P.tail Q.tail ∧ ∀ s ∈ rules, ∀ l R, M s l P.tail R → k ≤ l) := by
  simp only [← f.can, ← f.move]
  constructor
  · rintro ⟨r, m, _ | k, h, least⟩
    · exact .inl ⟨r, m, h⟩
    · have ⟨p, q, e, h⟩ := (s.succ ..).1 h
      refine .inr ⟨fun ⟨R, t, n, g⟩ => ?_, p, q, e, r, m, k, h, fun t n l R g => ?_⟩
      · have := least t n _ _ g; omega
      · have := least t n _ _ (s.lifted p g); omega
  · rintro (⟨r, m, h⟩ | ⟨none, p, q, e, r, m, k, h, least⟩)
    · exact ⟨r, m, 0, h, by intros; omega⟩
    · refine ⟨r, m, k + 1, (s.succ ..).2 ⟨p, q, e, h⟩, ?_⟩
      rintro t n (_ | l) R g
      · exact (none ⟨R, t, n, g⟩).elim
      · have := least t n _ _ ((s.succ ..).1 g).2.2.2; omega

theorem rightmost (Q) : (∃ r ∈ rules, ∃ k, M r k P Q ∧ ∀ s ∈ rules, ∀ l R, M s l P R → l ≤ k) ↔
    (¬(∃ Q, ∃ r ∈ rules, ∃ k, M r k P.tail Q) ∧ here Q) ∨
    ((∃ Q, ∃ r ∈ rules, ∃ k, M r k P.tail Q) ∧ P ≠ [] ∧ Q ≠ [] ∧ P.headD 0 = Q.headD 0 ∧
      ∃ r ∈ rules, ∃ k, M r k P.tail Q.tail ∧ ∀ s ∈ rules, ∀ l R, M s l P.tail R → l ≤ k) := by
  rw [← f.move]
  constructor
  · rintro ⟨r, m, _ | k, h, most⟩
    · refine .inl ⟨fun ⟨R, t, n, l, g⟩ => ?_, r, m, h⟩
      have := most t n _ _ (s.lifted (s.earlier _ _ _ _ h).1 g); omega
    · have ⟨p, q, e, h⟩ := (s.succ ..).1 h
      refine .inr ⟨⟨_, r, m, k, h⟩, p, q, e, r, m, k, h, fun t n l R g => ?_⟩
      have := most t n _ _ (s.lifted p g); omega
  · rintro (⟨none, r, m, h⟩ | ⟨_, p, q, e, r, m, k, h, most⟩)
    · refine ⟨r, m, 0, h, ?_⟩
      rintro t n (_ | l) R g
      · omega
      · exact (none ⟨_, t, n, l, ((s.succ ..).1 g).2.2.2⟩).elim
    · refine ⟨r, m, k + 1, (s.succ ..).2 ⟨p, q, e, h⟩, ?_⟩
      rintro t n (_ | l) R g
      · omega
      · have := most t n _ _ ((s.succ ..).1 g).2.2.2; omega
end Moves
