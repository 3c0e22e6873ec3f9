-- The Ordered Zeckendorf Game (arXiv:2508.20222). Written by zeckproof. This file says what is claimed, and
-- imports nothing. Theorems.lean, beside it, has a line for each claim that is proved, and `lake build` checks
-- those proofs. Lean reads the formulas, and not the comments. Here are the numbered results. The other claims
-- are in Further.lean.

namespace Zeckproof.Ordered
noncomputable section
attribute [local instance low] Classical.propDecidable

def F (i : Int) : Int :=
  if i < 1 then 0 else if i = 1 then 1 else if i = 2 then 2 else F (i - 1) + F (i - 2)
termination_by i.toNat
decreasing_by all_goals omega

inductive Rule | merge | merge_ones | split | split_twos | switch

-- A position is a list of indices. `Move r k P Q`: the rule r, applied after the first k terms of P, gives Q.
inductive Move : Rule → Nat → List Int → List Int → Prop
  | merge (A B : List Int) (i : Int) : i ≥ 1 →
      Move .merge A.length (A ++ [i, i + 1] ++ B) (A ++ [i + 2] ++ B)
  | merge_ones (A B : List Int) :
      Move .merge_ones A.length (A ++ [1, 1] ++ B) (A ++ [2] ++ B)
  | split (A B : List Int) (i : Int) : i ≥ 1 ∧ i > 2 →
      Move .split A.length (A ++ [i, i] ++ B) (A ++ [i - 2, i + 1] ++ B)
  | split_twos (A B : List Int) :
      Move .split_twos A.length (A ++ [2, 2] ++ B) (A ++ [1, 3] ++ B)
  | switch (A B : List Int) (i j : Int) : i ≥ 1 ∧ j ≥ 1 ∧ j < i →
      Move .switch A.length (A ++ [i, j] ++ B) (A ++ [j, i] ++ B)

-- A move by one of these rules.
def anywhere (rules : List Rule) (P Q : List Int) : Prop :=
  ∃ r ∈ rules, ∃ k, Move r k P Q

-- Q is one move from P.
def move (P Q : List Int) : Prop :=
  anywhere [.merge, .merge_ones, .split, .split_twos, .switch] P Q

-- Every index is at least 1.
def valid (P : List Int) : Prop := match P with
  | [] => True
  | i :: P => i ≥ 1 ∧ valid P

-- G lists the positions of a game from P, one for each move.
def plays (P : List Int) (G : List (List Int)) : Prop := match G with
  | [] => True
  | Q :: G => move P Q ∧ plays Q G

def length {α : Type} (L : List α) : Int := L.length

-- The monovariant: Σ (k + 1 − j)·F(i_j) for the position (i_1, …, i_k).
def f (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => length (i :: P) * F i + f P

def value (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => F i + value P

-- Every game ends: from any position P it lasts at most f(P) − value(P) moves. [Theorem 1.3]
def Claim.terminates : Prop :=
  ∀ (P : List Int) (G : List (List Int)), valid P ∧ plays P G → length G ≤ f P - value P

-- P has a move.
def can_move (P : List Int) : Prop :=
  ∃ Q, move P Q

-- The index of the largest term that is at most n.
def largest (n : Int) : Int :=
  if n ≤ 0 then 0 else if F (largest (n - 1) + 1) ≤ n then largest (n - 1) + 1 else largest (n - 1)
termination_by n.toNat
decreasing_by all_goals omega

-- Take the largest term that fits in n for as long as there is one, putting each in front of B.
def take.equation (take : Int → List Int → List Int) : Prop :=
  take = fun (n : Int) (B : List Int) => if F (largest n) ≥ 1 ∧ F (largest n) ≤ n
    then take (n - F (largest n)) (largest n :: B) else B
def take : Int → List Int → List Int := Classical.epsilon take.equation

-- The greedy decomposition of n, as ascending indices.
def greedy (n : Int) : List Int :=
  take n []

-- A position has no move exactly when it is the ascending Zeckendorf decomposition of its value. So every
-- finished game ends there. [Theorem 1.3]
-- (only the Zeckendorf decomposition has no move)
def Claim.final_position : Prop :=
  ∀ (P : List Int), valid P → (¬ can_move P ↔ P = greedy (value P))

-- Where a game that starts at P and goes through the positions G stops.
def end_ (P : List Int) (G : List (List Int)) : List Int := match G with
  | [] => P
  | Q :: G => end_ Q G

-- (a finished game ends at the Zeckendorf decomposition)
def Claim.final_position_2 : Prop :=
  ∀ (P : List Int) (G : List (List Int)), valid P ∧ plays P G ∧ ¬ can_move (end_ P G) →
    end_ P G = greedy (value P)

-- n copies of the index x.
def copies (n x : Int) : List Int :=
  if n ≤ 0 then [] else x :: copies (n - 1) x
termination_by n.toNat
decreasing_by all_goals omega

-- The number of terms in the greedy decomposition of n.
def Z (n : Int) : Int :=
  length (greedy n)

-- No finished game from n ones is shorter than n − Z(n), where Z(n) counts the terms of the Zeckendorf
-- decomposition. Always making the rightmost merge gives a finished game of that length. From any position, a
-- finished game has a move for each term by which it exceeds the decomposition of its value. [Proposition 1.4]
-- (no finished game is shorter than n − Z(n))
def Claim.shortest_game : Prop :=
  ∀ (n : Int) (G : List (List Int)), n ≥ 1 ∧ plays (copies n 1) G ∧ ¬ can_move (end_ (copies n 1) G) →
    n - Z n ≤ length G

-- One of these rules applies to P.
def applies (rules : List Rule) (P : List Int) : Prop := ∃ Q, anywhere rules P Q

def short_can_move (P : List Int) : Prop :=
  applies [.merge, .merge_ones] P

-- zeckproof's own formula, for the rules merge, merge ones.
-- One of the positions after P.
def rightmost_merge_or_merge_ones_next (P : List Int) : List Int := match P with
  | [] => []
  | i :: P => if ¬ applies [.merge, .merge_ones] P
    then (if P ≠ [] ∧ P.headD 0 = i + 1 ∧ i ≥ 1 then (i + 2) :: P.tail
    else if P ≠ [] ∧ i = 1 ∧ P.headD 0 = 1 then 2 :: P.tail else i :: P)
    else i :: rightmost_merge_or_merge_ones_next P

def short_next (P : List Int) : List Int :=
  if applies [.merge, .merge_ones] P then rightmost_merge_or_merge_ones_next P else P

-- Make the rightmost merge for as long as there is one.
def greedy_game.equation (greedy_game : List Int → List (List Int)) : Prop :=
  greedy_game = fun (P : List Int) => if short_can_move P then short_next P :: greedy_game (short_next P)
    else []
def greedy_game : List Int → List (List Int) := Classical.epsilon greedy_game.equation

-- (the greedy game is finished after n − Z(n) moves)
def Claim.shortest_game_2 : Prop :=
  ∀ (n : Int),
  let G : List (List Int) := greedy_game (copies n 1)
  n ≥ 1 → plays (copies n 1) G ∧ ¬ can_move (end_ (copies n 1) G) ∧ length G = n - Z n

-- (a finished game has a move for each term that goes)
def Claim.shortest_game_3 : Prop :=
  ∀ (P : List Int) (G : List (List Int)), valid P ∧ plays P G ∧ ¬ can_move (end_ P G) →
    length P - Z (value P) ≤ length G

-- M(n) ≤ n(n − 1)/2: no game from n ones lasts longer. [Theorem 1.5]
def Claim.longest_game_bound : Prop :=
  ∀ (n : Int) (G : List (List Int)), n ≥ 1 ∧ plays (copies n 1) G → 2 * length G ≤ n * (n - 1)

-- A move by one of these rules, such that none of them applies further left.
def leftmost (rules : List Rule) (P Q : List Int) : Prop :=
  ∃ r ∈ rules, ∃ k, Move r k P Q ∧ ∀ s ∈ rules, ∀ l R, Move s l P R → k ≤ l

-- A move by one of these rules, such that none of them applies further right.
def rightmost (rules : List Rule) (P Q : List Int) : Prop :=
  ∃ r ∈ rules, ∃ k, Move r k P Q ∧ ∀ s ∈ rules, ∀ l R, Move s l P R → l ≤ k

def long_move (P Q : List Int) : Prop :=
  if applies [.switch] P then anywhere [.switch] P Q else if applies [.merge_ones] P
    then leftmost [.merge_ones] P Q else if applies [.split, .split_twos] P
    then rightmost [.split, .split_twos] P Q else if applies [.merge] P then leftmost [.merge] P Q else False

-- G lists the positions of a game from P, one for each move.
def long_plays (P : List Int) (G : List (List Int)) : Prop := match G with
  | [] => True
  | Q :: G => long_move P Q ∧ long_plays Q G

-- How often the index x occurs.
def count (x : Int) (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => (if i = x then 1 else 0) + count x P

-- In every position of a game of the Long Game Strategy (LGS), either no index from 3 up repeats (state N), or
-- exactly one does, and it occurs twice. Then it is 3 (state 1); or it is 4, and 3 is absent (state 2); or it is
-- k ≥ 5, and k − 1 and k − 2 are absent (state 3). [Lemma 1.9]
def Claim.one_repetition : Prop :=
  ∀ (n : Int) (G : List (List Int)) (k m : Int),
  let P : List Int := end_ (copies n 1) G
  long_plays (copies n 1) G ∧ k ≥ 3 ∧ count k P ≥ 2 → count k P = 2 ∧ (m < 3 ∨ m = k ∨ count m P ≤ 1) ∧
    (k = 3 ∨ (k = 4 ∧ count 3 P = 0) ∨ (k ≥ 5 ∧ count (k - 1) P = 0 ∧ count (k - 2) P = 0))

-- Lean's core has no real numbers.
-- A statement with `[Reals]` holds in every ordered field with square roots, and so in the real numbers.
open Lean.Grind Std in
class Reals where
  ℝ : Type
  [field : Field ℝ] [le : LE ℝ] [lt : LT ℝ]
  [lawful : LawfulOrderLT ℝ] [linear : IsLinearOrder ℝ] [ordered : OrderedRing ℝ]
  sqrt : ℝ → ℝ
  root (x : ℝ) : 0 ≤ x → 0 ≤ sqrt x ∧ sqrt x * sqrt x = x
export Reals (ℝ sqrt)
attribute [instance_reducible, scoped instance] Reals.field Reals.le Reals.lt
attribute [scoped instance] Reals.lawful Reals.linear Reals.ordered Lean.Grind.Ring.intCast
scoped instance [Reals] : Nonempty ℝ := ⟨0⟩

-- φ to the power m ≥ 0.
def phi_to [Reals] (m : Int) : ℝ :=
  if m ≤ 0 then 1 else (1 / 2) * (sqrt 5 + 1) * phi_to (m - 1)
termination_by m.toNat
decreasing_by all_goals omega

-- k = ⌊log_φ n⌋.
def is_floor_log [Reals] (k n : Int) : Prop :=
  k ≥ 0 ∧ phi_to k ≤ (n : ℝ) ∧ (n : ℝ) < phi_to (k + 1)

def long_can_move (P : List Int) : Prop :=
  applies [.switch] P ∨ applies [.merge_ones] P ∨ applies [.split, .split_twos] P ∨ applies [.merge] P

-- Some LGS game from P is finished.
def lgs_ends (P : List Int) : Prop :=
  ∃ (G : List (List Int)), long_plays P G ∧ ¬ long_can_move (end_ P G)

-- The LGS lasts at least n²/2 − n·log_φ n + O(n) moves, and so M(n) is at least that. Explicitly, some LGS game
-- on n is finished; each that is, in whatever order it switches, is a finished game of at least n²/2 − ℓn − n
-- moves, where ℓ = ⌊log_φ n⌋. It has at least n²/2 − mn, where F(m) ≤ n < F(m + 1). The paper has o(n log n) for
-- O(n). [Theorem 1.10]
-- (the LGS finishes, and takes at least n²/2 − ℓn − n moves)
def Claim.lgs_lower_bound [Reals] : Prop :=
  ∀ (l n : Int) (G : List (List Int)), is_floor_log l n → lgs_ends (copies n 1) ∧
    (long_plays (copies n 1) G ∧ ¬ long_can_move (end_ (copies n 1) G) → plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) ∧ (n * n / 2 - l * n - n : ℝ) ≤ length G)

-- (the LGS finishes, and takes at least n²/2 − mn moves)
def Claim.lgs_lower_bound_2 [Reals] : Prop :=
  ∀ (m n : Int) (G : List (List Int)), m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) → lgs_ends (copies n 1) ∧
    (long_plays (copies n 1) G ∧ ¬ long_can_move (end_ (copies n 1) G) → plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) ∧ (n * n / 2 - m * n : ℝ) ≤ length G)

-- M(n) ≤ n²/2 − (1/32)·n·log_φ n + o(n log n), and the same with 1/(8φ) for 1/32. Explicitly, M(n) ≤ n²/2 −
-- ℓn/32 + 6n and M(n) ≤ n²/2 − ℓn/(8φ) + 6n, where ℓ = ⌊log_φ n⌋. Both come from M(n) ≤ n²/2 − (m − 1)·F(m)/8 +
-- 11n/2, where F(m) ≤ n < F(m + 1). A merge or split of s stones lowers f by at least s/4, as the paper shows. A
-- game has at most 6n of them, which the paper's proof needs and does not show. [Theorem 1.11, Remark 3.1]
-- (M(n) ≤ n²/2 − ℓn/32 + 6n)
def Claim.refined_upper_bound [Reals] : Prop :=
  ∀ (l n : Int) (G : List (List Int)), is_floor_log l n ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) → (length G : ℝ) ≤ n * n / 2 - l * n / 32 + 6 * n

-- (M(n) ≤ n²/2 − ℓn/(8φ) + 6n, where 1/φ is written φ − 1)
def Claim.refined_upper_bound_2 [Reals] : Prop :=
  ∀ (l n : Int) (G : List (List Int)), is_floor_log l n ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) → (length G : ℝ) ≤ n * n / 2 - ((sqrt 5 + 1) / 2 - 1) / 8 * (l * n) + 6 * n

-- (the F(m) stones of the largest pile are handled (m − 1)/2 times)
def Claim.refined_upper_bound_3 [Reals] : Prop :=
  ∀ (m n : Int) (G : List (List Int)), m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) → (length G : ℝ) ≤ n * n / 2 - (m - 1) * F m / 8 + 11 * n / 2

-- (a merge or split of s stones lowers f by at least s/4)
def Claim.refined_upper_bound_4 : Prop :=
  ∀ (A : List Int) (i : Int) (B : List Int),
    (valid A ∧ i ≥ 1 → value [i, i + 1] ≤ 4 * (f (A ++ i :: (i + 1) :: B) - f (A ++ (i + 2) :: B))) ∧
    (valid A → value [1, 1] ≤ 4 * (f (A ++ 1 :: 1 :: B) - f (A ++ 2 :: B))) ∧
    (valid A ∧ i ≥ 1 ∧ i > 2 → value [i, i] ≤ 4 * (f (A ++ i :: i :: B) - f (A ++ (i - 2) :: (i + 1) :: B))) ∧
    (valid A → value [2, 2] ≤ 4 * (f (A ++ 2 :: 2 :: B) - f (A ++ 1 :: 3 :: B)))

-- How many moves of the game G from P are not switches.
def merges_and_splits (P : List Int) (G : List (List Int)) : Int := match G with
  | [] => 0
  | Q :: G => (if anywhere [.switch] P Q then 0 else 1) + merges_and_splits Q G

-- (a game has at most 6n merges and splits)
def Claim.refined_upper_bound_5 : Prop :=
  ∀ (n : Int) (G : List (List Int)), n ≥ 1 ∧ plays (copies n 1) G → merges_and_splits (copies n 1) G ≤ 6 * n

-- M(n) ≥ moves.
def some_game_lasts [Reals] (n : Int) (moves : ℝ) : Prop :=
  ∃ (G : List (List Int)), plays (copies n 1) G ∧ ¬ can_move (end_ (copies n 1) G) ∧ moves ≤ (length G : ℝ)

-- M(n) lies between n²/2 − ℓn − n and n²/2 − ℓn/4 + 13n/2, where ℓ = ⌊log_φ n⌋. So M(n) ~ n²/2, and n²/2 − M(n)
-- = Θ(n log n). [Corollary 1.12]
-- (M(n) ≥ n²/2 − ℓn − n)
def Claim.asymptotics [Reals] : Prop :=
  ∀ (l n : Int), is_floor_log l n → some_game_lasts n (n * n / 2 - l * n - n)

-- (M(n) is at most the quarter bound)
def Claim.asymptotics_2 [Reals] : Prop :=
  ∀ (l n : Int) (G : List (List Int)), is_floor_log l n ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) → (length G : ℝ) ≤ n * n / 2 - l * n / 4 + 13 * n / 2

-- The Long Game Strategy (LGS) lasts M(n) moves, for every n and in whatever order it switches. From any other
-- position too, no game is longer than one of the LGS. The proof follows the exchange argument of
-- the-omega-institute/trureturing. [Conjecture 1.7]
-- (the LGS is longest)
def Claim.lgs_is_longest : Prop :=
  ∀ (n : Int) (G H : List (List Int)), n ≥ 1 → lgs_ends (copies n 1) ∧
    (long_plays (copies n 1) G ∧ ¬ long_can_move (end_ (copies n 1) G) ∧ plays (copies n 1) H →
    plays (copies n 1) G ∧ ¬ can_move (end_ (copies n 1) G) ∧ length H ≤ length G)

-- (the LGS is longest from any position)
def Claim.lgs_is_longest_2 : Prop :=
  ∀ (P : List Int) (G H : List (List Int)), valid P → lgs_ends P ∧
    (long_plays P G ∧ ¬ long_can_move (end_ P G) ∧ plays P H → plays P G ∧ ¬ can_move (end_ P G) ∧
    length H ≤ length G)

-- The equation that defines greedy_game has exactly one solution.
def Claim.greedy_game_is_well_defined : Prop :=
  ∀ f₁, greedy_game.equation f₁ ↔ f₁ = greedy_game

-- The equation that defines take has exactly one solution.
def Claim.take_is_well_defined : Prop :=
  ∀ f₁, take.equation f₁ ↔ f₁ = take
