-- The Ordered Zeckendorf Game (arXiv:2508.20222). Written by zeckproof. This file says what is claimed, and
-- imports nothing. Theorems.lean, beside it, has a line for each claim that is proved, and `lake build` checks
-- those proofs.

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
def move (P Q : List Int) : Prop := anywhere [.merge, .merge_ones, .split, .split_twos, .switch] P Q

def value (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => F i + value P

-- Every index is at least 1.
def valid (P : List Int) : Prop := match P with
  | [] => True
  | i :: P => i ≥ 1 ∧ valid P

-- Every move keeps the total value, and every index stays at least 1. [§1.2]
def Claim.conserves_value : Prop :=
  ∀ (P Q : List Int), move P Q → value Q = value P ∧ (valid P → valid Q)

def length_2 (L : List Int) : Int := match L with
  | [] => 0
  | i :: L => length_2 L + 1

-- The monovariant: Σ (k + 1 − j)·F(i_j) for the position (i_1, …, i_k).
def f (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => length_2 (i :: P) * F i + f P

def append (L M : List Int) : List Int := match L with
  | [] => M
  | i :: L => i :: append L M

-- Every move, at any place in any position, lowers f = Σ (k + 1 − j)·F(i_j) by at least 1. With P the value left
-- of the pair, the drop is F(i) + P for a merge, 1 + P for merging ones, F(i − 1) for a split, 1 for splitting
-- twos, and F(i) − F(j) for a switch. [proof of Theorem 1.5]
-- (the drop of f under merge)
def Claim.monovariant_decreases : Prop :=
  ∀ (A : List Int) (i : Int) (B : List Int), valid A ∧ i ≥ 1 →
    f (append A (i :: (i + 1) :: B)) - f (append A ((i + 2) :: B)) = F i + value A ∧ F i + value A ≥ 1

-- (the drop of f under merge ones)
def Claim.monovariant_decreases_2 : Prop :=
  ∀ (A B : List Int), valid A → f (append A (1 :: 1 :: B)) - f (append A (2 :: B)) = value A + 1 ∧
    value A + 1 ≥ 1

-- (the drop of f under split)
def Claim.monovariant_decreases_3 : Prop :=
  ∀ (A : List Int) (i : Int) (B : List Int), valid A ∧ i ≥ 1 ∧ i > 2 →
    f (append A (i :: i :: B)) - f (append A ((i - 2) :: (i + 1) :: B)) = F (i - 1) ∧ F (i - 1) ≥ 1

-- (the drop of f under split twos)
def Claim.monovariant_decreases_4 : Prop :=
  ∀ (A B : List Int), valid A → f (append A (2 :: 2 :: B)) - f (append A (1 :: 3 :: B)) = 1

-- (the drop of f under switch)
def Claim.monovariant_decreases_5 : Prop :=
  ∀ (A : List Int) (i j : Int) (B : List Int), valid A ∧ i ≥ 1 ∧ j ≥ 1 ∧ j < i →
    f (append A (i :: j :: B)) - f (append A (j :: i :: B)) = F i - F j ∧ F i - F j ≥ 1

-- (every move lowers f)
def Claim.monovariant_decreases_6 : Prop :=
  ∀ (P Q : List Int), valid P ∧ move P Q → f Q ≤ f P - 1

-- G lists the positions of a game from P, one for each move.
def plays (P : List Int) (G : List (List Int)) : Prop := match G with
  | [] => True
  | Q :: G => move P Q ∧ plays Q G

def length (L : List (List Int)) : Int := match L with
  | [] => 0
  | Q :: L => length L + 1

-- Every game ends: from any position P it lasts at most f(P) − value(P) moves. [Theorem 1.3]
def Claim.terminates : Prop :=
  ∀ (P : List Int) (G : List (List Int)), valid P ∧ plays P G → length G ≤ f P - value P

-- The index of the largest term that is at most n.
def largest (n : Int) : Int :=
  if n ≤ 0 then 0 else if F (largest (n - 1) + 1) ≤ n then largest (n - 1) + 1 else largest (n - 1)
termination_by n.toNat
decreasing_by all_goals omega

-- Take the largest term that fits in n for as long as there is one, putting each in front of B.
def take.equation (take : Int → List Int → List Int) : Prop :=
  take = fun (n : Int) (B : List Int) => if F (largest n) ≥ 1 ∧
    F (largest n) ≤ n then take (n - F (largest n)) (largest n :: B) else B
def take : Int → List Int → List Int := Classical.epsilon take.equation

-- The greedy decomposition of n, as ascending indices.
def greedy (n : Int) : List Int :=
  take n []

-- The indices ascend, and no two are equal or consecutive.
def spaced (P : List Int) : Prop := match P with
  | [] => True
  | i :: P => P = [] ∨ (i + 2 ≤ P.headD 0 ∧ spaced P)

-- Each n ≥ 1 is a sum of distinct, non-consecutive terms F(i) in exactly one way. [§1.1]
-- (the greedy terms are non-consecutive and add up to n)
def Claim.zeckendorf_theorem : Prop :=
  ∀ (n : Int), n ≥ 0 → valid (greedy n) ∧ spaced (greedy n) ∧ value (greedy n) = n

-- (any non-consecutive terms are the greedy terms of their sum)
def Claim.zeckendorf_theorem_2 : Prop :=
  ∀ (P : List Int), valid P ∧ spaced P → P = greedy (value P)

-- P has a move.
def can_move (P : List Int) : Prop := ∃ Q, move P Q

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
  length_2 (greedy n)

-- No finished game from n ones is shorter than n − Z(n), where Z(n) counts the terms of the Zeckendorf
-- decomposition. Always making the rightmost merge gives a finished game of that length. From any position, a
-- finished game has a move for each term by which it exceeds the decomposition of its value. [Proposition 1.4]
-- (no finished game is shorter than n − Z(n))
def Claim.shortest_game : Prop :=
  ∀ (n : Int) (G : List (List Int)), n ≥ 1 ∧ plays (copies n 1) G ∧ ¬ can_move (end_ (copies n 1) G) →
    n - Z n ≤ length G

def merge_or_merge_ones_can_move (P : List Int) : Prop := ∃ Q, anywhere [.merge, .merge_ones] P Q

def short_can_move (P : List Int) : Prop :=
  merge_or_merge_ones_can_move P

-- No inductive relation states this. It is zeckproof's own formula, so read it against these rules:
-- merge: (i, i + 1) → (i + 2)
-- merge ones: (1, 1) → (2)
-- One of the positions after P.
def rightmost_merge_or_merge_ones_next (P : List Int) : List Int := match P with
  | [] => []
  | i :: P => if ¬ merge_or_merge_ones_can_move P then (if P ≠ [] ∧ P.headD 0 = i + 1 ∧
    i ≥ 1 then (i + 2) :: P.tail else if P ≠ [] ∧ i = 1 ∧ P.headD 0 = 1 then 2 :: P.tail else i :: P)
    else i :: rightmost_merge_or_merge_ones_next P

def short_next (P : List Int) : List Int :=
  if merge_or_merge_ones_can_move P then rightmost_merge_or_merge_ones_next P else P

-- Make the rightmost merge for as long as there is one.
def greedy_game.equation (greedy_game : List Int → List (List Int)) : Prop :=
  greedy_game = fun (P : List Int) => if short_can_move P then short_next P :: greedy_game (short_next P)
    else []
def greedy_game : List Int → List (List Int) := Classical.epsilon greedy_game.equation

-- (the greedy game is finished after n − Z(n) moves)
def Claim.shortest_game_2 : Prop :=
  ∀ (n : Int), n ≥ 1 → plays (copies n 1) (greedy_game (copies n 1)) ∧
    ¬ can_move (end_ (copies n 1) (greedy_game (copies n 1))) ∧ length (greedy_game (copies n 1)) = n - Z n

-- (a finished game has a move for each term that goes)
def Claim.shortest_game_3 : Prop :=
  ∀ (P : List Int) (G : List (List Int)), valid P ∧ plays P G ∧ ¬ can_move (end_ P G) →
    length_2 P - Z (value P) ≤ length G

-- M(n) ≤ n(n − 1)/2: no game from n ones lasts longer. [Theorem 1.5]
def Claim.longest_game_bound : Prop :=
  ∀ (n : Int) (G : List (List Int)), n ≥ 1 ∧ plays (copies n 1) G → 2 * length G ≤ n * (n - 1)

def switch_can_move (P : List Int) : Prop := ∃ Q, anywhere [.switch] P Q

def switch_move (P Q : List Int) : Prop := anywhere [.switch] P Q

def merge_ones_can_move (P : List Int) : Prop := ∃ Q, anywhere [.merge_ones] P Q

-- A move by one of these rules, such that none of them applies further left.
def leftmost (rules : List Rule) (P Q : List Int) : Prop :=
  ∃ r ∈ rules, ∃ k, Move r k P Q ∧ ∀ s ∈ rules, ∀ l R, Move s l P R → k ≤ l

def leftmost_merge_ones_move (P Q : List Int) : Prop := leftmost [.merge_ones] P Q

def split_or_split_twos_can_move (P : List Int) : Prop := ∃ Q, anywhere [.split, .split_twos] P Q

-- A move by one of these rules, such that none of them applies further right.
def rightmost (rules : List Rule) (P Q : List Int) : Prop :=
  ∃ r ∈ rules, ∃ k, Move r k P Q ∧ ∀ s ∈ rules, ∀ l R, Move s l P R → l ≤ k

def rightmost_split_or_split_twos_move (P Q : List Int) : Prop := rightmost [.split, .split_twos] P Q

def merge_can_move (P : List Int) : Prop := ∃ Q, anywhere [.merge] P Q

def leftmost_merge_move (P Q : List Int) : Prop := leftmost [.merge] P Q

def long_move (P Q : List Int) : Prop :=
  if switch_can_move P then switch_move P Q
    else if merge_ones_can_move P then leftmost_merge_ones_move P Q
    else if split_or_split_twos_can_move P then rightmost_split_or_split_twos_move P Q
    else if merge_can_move P then leftmost_merge_move P Q else False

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
  ∀ (n : Int) (G : List (List Int)) (k m : Int), long_plays (copies n 1) G ∧ k ≥ 3 ∧
    count k (end_ (copies n 1) G) ≥ 2 → count k (end_ (copies n 1) G) = 2 ∧
    (m < 3 ∨ m = k ∨ count m (end_ (copies n 1) G) ≤ 1) ∧
    (k = 3 ∨ (k = 4 ∧ count 3 (end_ (copies n 1) G) = 0) ∨
    (k ≥ 5 ∧ count (k - 1) (end_ (copies n 1) G) = 0 ∧ count (k - 2) (end_ (copies n 1) G) = 0))

-- No index is larger than the next.
def ascending (P : List Int) : Prop := match P with
  | [] => True
  | i :: P => P = [] ∨ (i ≤ P.headD 0 ∧ ascending P)

-- Sorted, with at most one 1.
def settled (P : List Int) : Prop :=
  ascending P ∧ count 1 P ≤ 1

-- The last of these positions is settled, and no other is.
def settles (H : List (List Int)) : Prop := match H with
  | [] => False
  | Q :: H => if settled Q then H = [] else settles H

-- The largest index that occurs more than once, or 0 if none does.
def repeated (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => if count i P ≥ 1 ∧ repeated P < i then i else repeated P

-- 0 (for N) if no index from 3 up repeats; else 1, 2 or 3, as the repeated index is 3, 4 or larger.
def state (P : List Int) : Int :=
  if repeated P < 3 then 0 else if repeated P < 5 then repeated P - 2 else 3

-- From one settled position of an LGS game to the next, exactly ten transitions occur among the states of Lemma
-- 1.9. A position is settled if it is sorted and holds at most one 1. Each with an n that shows it, they are N→N
-- 3, N→1 6, 1→N 6, 1→2 11, 2→N 10, 2→3 18, 3→N 16, 3→3 29, and two that the printed proof lacks, N→2 10 and N→3
-- 16. The formulas write N as 0. [proof of Lemma 1.9]
-- (only the ten transitions occur)
def Claim.repetition_transitions : Prop :=
  ∀ (n : Int) (G H : List (List Int)), long_plays (copies n 1) G ∧ settled (end_ (copies n 1) G) ∧
    long_plays (end_ (copies n 1) G) H ∧ settles H →
    (state (end_ (copies n 1) G) = 0 ∧ state (end_ (end_ (copies n 1) G) H) = 0) ∨
    (state (end_ (copies n 1) G) = 0 ∧ state (end_ (end_ (copies n 1) G) H) = 1) ∨
    (state (end_ (copies n 1) G) = 1 ∧ state (end_ (end_ (copies n 1) G) H) = 0) ∨
    (state (end_ (copies n 1) G) = 1 ∧ state (end_ (end_ (copies n 1) G) H) = 2) ∨
    (state (end_ (copies n 1) G) = 2 ∧ state (end_ (end_ (copies n 1) G) H) = 0) ∨
    (state (end_ (copies n 1) G) = 2 ∧ state (end_ (end_ (copies n 1) G) H) = 3) ∨
    (state (end_ (copies n 1) G) = 3 ∧ state (end_ (end_ (copies n 1) G) H) = 0) ∨
    (state (end_ (copies n 1) G) = 3 ∧ state (end_ (end_ (copies n 1) G) H) = 3) ∨
    (state (end_ (copies n 1) G) = 0 ∧ state (end_ (end_ (copies n 1) G) H) = 2) ∨
    (state (end_ (copies n 1) G) = 0 ∧ state (end_ (end_ (copies n 1) G) H) = 3)

-- Some LGS game on n goes from the state `before` to the state `after`.
def occurs (before after_2 n : Int) : Prop :=
  ∃ (G H : List (List Int)), long_plays (copies n 1) G ∧ settled (end_ (copies n 1) G) ∧
    long_plays (end_ (copies n 1) G) H ∧ settles H ∧ state (end_ (copies n 1) G) = before ∧
    state (end_ (end_ (copies n 1) G) H) = after_2

-- (each of the ten transitions occurs)
def Claim.repetition_transitions_2 : Prop :=
  occurs 0 0 3 ∧ occurs 0 1 6 ∧ occurs 1 0 6 ∧ occurs 1 2 11 ∧ occurs 2 0 10 ∧ occurs 2 3 18 ∧ occurs 3 0 16 ∧
    occurs 3 3 29 ∧ occurs 0 2 10 ∧ occurs 0 3 16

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

-- If F(m) ≤ n < F(m + 1), then φ^(m − 1) ≤ n < φ^(m + 1). So m is within 1 of log_φ n. [proofs of Theorems 1.10
-- and 1.11]
-- Not in Lean: a step by sympy.
-- (n lies between two powers of φ)
def Claim.index_is_logarithm [Reals] : Prop :=
  ∀ (m n : Int), m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) → phi_to (m - 1) ≤ (n : ℝ) ∧ (n : ℝ) < phi_to (m + 1)

def long_can_move (P : List Int) : Prop :=
  switch_can_move P ∨ merge_ones_can_move P ∨ split_or_split_twos_can_move P ∨ merge_can_move P

-- Turning the ones into twos takes ⌊n²/4⌋ moves. Before that an LGS game is not settled and goes on, in whatever
-- order it switches. After just so many moves it holds ⌊n/2⌋ twos, with a 1 in front if n is odd. [proof of
-- Theorem 1.10]
def Claim.lgs_opening : Prop :=
  ∀ (n : Int) (G : List (List Int)), n ≥ 1 ∧ long_plays (copies n 1) G ∧ length G ≤ n * n / 4 →
    (if length G < n * n / 4 then ¬ settled (end_ (copies n 1) G) ∧ long_can_move (end_ (copies n 1) G)
    else settled (end_ (copies n 1) G) ∧ end_ (copies n 1) G = append (copies (n % 2) 1) (copies (n / 2) 2))

-- Some LGS game from P is finished.
def lgs_ends (P : List Int) : Prop :=
  ∃ (G : List (List Int)), long_plays P G ∧ ¬ long_can_move (end_ P G)

-- The LGS lasts at least n²/2 − n·log_φ n + O(n) moves, and so M(n) is at least that. Explicitly, some LGS game
-- on n is finished; each that is, in whatever order it switches, is a finished game of at least n²/2 − mn moves,
-- where F(m) ≤ n < F(m + 1). The paper has o(n log n) for O(n). [Theorem 1.10]
-- Not in Lean: a step by sympy; in ordered/index-is-logarithm, a step by sympy.
-- (the LGS finishes, and takes at least n²/2 − mn moves)
def Claim.lgs_lower_bound [Reals] : Prop :=
  ∀ (m n : Int) (G : List (List Int)), m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) → lgs_ends (copies n 1) ∧
    (long_plays (copies n 1) G ∧ ¬ long_can_move (end_ (copies n 1) G) → plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) ∧ (1 / 2) * ((n * n : Int) : ℝ) - ((m * n : Int) : ℝ) ≤ (length G : ℝ))

-- The heights of the stones in F(i), added up.
def pile (i : Int) : Int :=
  i * F i

def height (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => pile i + height P

def weight (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => (if i = 2 then 9 else 2 * i + 4) + weight P

-- M(n) ≤ n²/2 − (1/32)·n·log_φ n + o(n log n), and the same with 1/(8φ) for 1/32. A merge or split of s stones
-- lowers f by at least s/4, as the paper shows. A game has at most 6n of them, which the paper's proof needs and
-- does not show. [Theorem 1.11, Remark 3.1]
-- Not in Lean: a step by sympy; in ordered/index-is-logarithm, a step by sympy.
-- (what merge does to the stones)
def Claim.refined_upper_bound : Prop :=
  ∀ (A : List Int) (i : Int) (B : List Int), valid A ∧ i ≥ 1 →
    value [i, i + 1] ≤ 4 * (f (append A (i :: (i + 1) :: B)) - f (append A ((i + 2) :: B))) ∧
    height (append A ((i + 2) :: B)) - height (append A (i :: (i + 1) :: B)) ≤ 2 * value [i, i + 1] ∧
    weight (append A ((i + 2) :: B)) ≤ weight (append A (i :: (i + 1) :: B)) - 1

-- (what merge ones does to the stones)
def Claim.refined_upper_bound_2 : Prop :=
  ∀ (A B : List Int), valid A → value [1, 1] ≤ 4 * (f (append A (1 :: 1 :: B)) - f (append A (2 :: B))) ∧
    height (append A (2 :: B)) - height (append A (1 :: 1 :: B)) ≤ 2 * value [1, 1] ∧
    weight (append A (2 :: B)) ≤ weight (append A (1 :: 1 :: B)) - 1

-- (what split does to the stones)
def Claim.refined_upper_bound_3 : Prop :=
  ∀ (A : List Int) (i : Int) (B : List Int), valid A ∧ i ≥ 1 ∧ i > 2 →
    value [i, i] ≤ 4 * (f (append A (i :: i :: B)) - f (append A ((i - 2) :: (i + 1) :: B))) ∧
    height (append A ((i - 2) :: (i + 1) :: B)) - height (append A (i :: i :: B)) ≤ 2 * value [i, i] ∧
    weight (append A ((i - 2) :: (i + 1) :: B)) ≤ weight (append A (i :: i :: B)) - 1

-- (what split twos does to the stones)
def Claim.refined_upper_bound_4 : Prop :=
  ∀ (A B : List Int), valid A → value [2, 2] ≤ 4 * (f (append A (2 :: 2 :: B)) - f (append A (1 :: 3 :: B))) ∧
    height (append A (1 :: 3 :: B)) - height (append A (2 :: 2 :: B)) ≤ 2 * value [2, 2] ∧
    weight (append A (1 :: 3 :: B)) ≤ weight (append A (2 :: 2 :: B)) - 1

-- How many moves of the game G from P are not switches.
def merges_and_splits (P : List Int) (G : List (List Int)) : Int := match G with
  | [] => 0
  | Q :: G => (if switch_move P Q then 0 else 1) + merges_and_splits Q G

-- (a game has at most 6n merges and splits)
def Claim.refined_upper_bound_5 : Prop :=
  ∀ (n : Int) (G : List (List Int)), n ≥ 1 ∧ plays (copies n 1) G → merges_and_splits (copies n 1) G ≤ 6 * n

-- (the F(m) stones of the largest pile are handled (m − 1)/2 times)
def Claim.refined_upper_bound_6 [Reals] : Prop :=
  ∀ (n m : Int) (G : List (List Int)), n ≥ 1 ∧ m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) →
    (length G : ℝ) ≤ (1 / 2) * ((n * n : Int) : ℝ) - (1 / 4) * ((F m : ℝ) * ((1 / 2) * ((m - 1 : Int) : ℝ))) + (1 / 2) * ((11 * n : Int) : ℝ)

-- (at least n/2 stones are handled m/4 times)
def Claim.refined_upper_bound_7 [Reals] : Prop :=
  ∀ (n m : Int) (G : List (List Int)), n ≥ 2 ∧ m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) →
    (length G : ℝ) ≤ (1 / 2) * ((n * n : Int) : ℝ) - (1 / 4) * ((1 / 2) * (n : ℝ) * ((1 / 4) * (m : ℝ))) + (1 / 2) * ((11 * n : Int) : ℝ)

-- (at least n/φ stones are handled (m − 1)/2 times)
def Claim.refined_upper_bound_8 [Reals] : Prop :=
  ∀ (n m : Int) (G : List (List Int)), n ≥ 1 ∧ m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) →
    (length G : ℝ) ≤ (1 / 2) * ((n * n : Int) : ℝ) - (1 / 4) * (((1 / 2) * (sqrt 5 + 1) - 1) * (n : ℝ) * ((1 / 2) * ((m - 1 : Int) : ℝ))) + (1 / 2) * ((11 * n : Int) : ℝ)

-- M(n) ≥ moves.
def some_game_lasts [Reals] (n : Int) (moves : ℝ) : Prop :=
  ∃ (G : List (List Int)), plays (copies n 1) G ∧ ¬ can_move (end_ (copies n 1) G) ∧ moves ≤ (length G : ℝ)

-- M(n) lies between n²/2 − n·log_φ n − O(n) and n²/2 − (n·log_φ n)/4 + O(n). In other words M(n) ~ n²/2, and
-- n²/2 − M(n) = Θ(n log n). [Corollary 1.12]
-- Not in Lean: a step by sympy; in ordered/index-is-logarithm, a step by sympy; in ordered/lgs-lower-bound, a
-- step by sympy; in ordered/quarter-upper-bound, a step by sympy.
-- (M(n) ≥ n²/2 − mn)
def Claim.asymptotics [Reals] : Prop :=
  ∀ (m n : Int), m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) →
    some_game_lasts n ((1 / 2) * ((n * n : Int) : ℝ) - ((m * n : Int) : ℝ))

-- (M(n) is at most the quarter bound)
def Claim.asymptotics_2 [Reals] : Prop :=
  ∀ (n m : Int) (G : List (List Int)), n ≥ 1 ∧ m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) →
    (length G : ℝ) ≤ (1 / 2) * ((n * n : Int) : ℝ) - (1 / 4) * ((m * n : Int) : ℝ) + (1 / 2) * ((13 * n : Int) : ℝ)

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

-- The lists differ at some place, and at the first such place A has the smaller index.
def precedes (A B : List Int) : Prop := match A with
  | [] => False
  | i :: A => B ≠ [] ∧ (i < B.headD 0 ∨ (i = B.headD 0 ∧ precedes A B.tail))

-- P read from the right, and then A.
def backwards (P A : List Int) : List Int := match P with
  | [] => A
  | i :: P => backwards P (i :: A)

-- Read from the right, every move makes the position lexicographically larger. [beyond the paper]
def Claim.rank_increases : Prop :=
  ∀ (P Q : List Int), move P Q → precedes (backwards P []) (backwards Q [])

-- M(n) ≤ n²/2 − (1/4)·n·log_φ n + O(n). Every move lowers f + (1/4)·Σ i·F(i) + Σ w(i) by at least 1, where w(i)
-- = 2i + 4 but w(2) = 9. So with F(m) ≤ n < F(m + 1), M(n) ≤ n²/2 − mn/4 + 13n/2. [beyond the paper]
-- Not in Lean: a step by sympy; in ordered/index-is-logarithm, a step by sympy.
-- (every move lowers the potential by at least 1)
def Claim.quarter_upper_bound [Reals] : Prop :=
  ∀ (P Q : List Int), valid P ∧ move P Q →
    (f Q : ℝ) + (1 / 4) * (height Q : ℝ) + (weight Q : ℝ) ≤ (f P : ℝ) + (1 / 4) * (height P : ℝ) + (weight P : ℝ) - 1

-- (M(n) ≤ n²/2 − mn/4 + 13n/2)
def Claim.quarter_upper_bound_2 [Reals] : Prop :=
  ∀ (n m : Int) (G : List (List Int)), n ≥ 1 ∧ m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) ∧ plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) →
    (length G : ℝ) ≤ (1 / 2) * ((n * n : Int) : ℝ) - (1 / 4) * ((m * n : Int) : ℝ) + (1 / 2) * ((13 * n : Int) : ℝ)

-- How many indices of P are less than x.
def below (x : Int) (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => (if i < x then 1 else 0) + below x P

-- How many pairs of terms, neighbours or not, are out of order.
def inversions (P : List Int) : Int := match P with
  | [] => 0
  | i :: P => below i P + inversions P

def larger (a b : Int) : Int :=
  if b ≤ a then a else b

-- P holds the indices a and b somewhere, and a merge or a split applies to them.
def legal (P : List Int) (a b : Int) : Prop :=
  (if a = b then 2 else 1) ≤ count a P ∧ count b P ≥ 1 ∧
    ((b = a + 1 ∧ a ≥ 1) ∨ (a = 1 ∧ b = 1) ∨ (b = a ∧ a ≥ 1 ∧ a > 2) ∨ (a = 2 ∧ b = 2))

-- The move (a, b) itself, and the switches that then sort a list that was sorted before.
def weight_2 (P : List Int) (a b : Int) : Int :=
  if a ≠ b then count b P else if a ≤ 2 then count a P - 1 else count (a - 1) P + count a P - 1

-- What the rule for (a, b) makes of them, followed by P.
def rewritten (a b : Int) (P : List Int) : List Int :=
  if a = 2 ∧ b = 2 then 1 :: 3 :: P else if b = a ∧ a ≥ 1 ∧ a > 2 then (a - 2) :: (a + 1) :: P
    else if a = 1 ∧ b = 1 then 2 :: P else if b = a + 1 ∧ a ≥ 1 then (a + 2) :: P else P

-- P less one copy of x.
def without (x : Int) (P : List Int) : List Int := match P with
  | [] => []
  | i :: P => if i = x then P else i :: without x P

-- The terms after the move (a, b) of the counting game, in no particular order.
def after (P : List Int) (a b : Int) : List Int :=
  rewritten a b (without a (without b P))

-- The weight of the heaviest path from P whose first move (a, b) has a in L.
def heaviest_with.equation (heaviest_with : List Int → List Int → Int) : Prop :=
  heaviest_with = fun (P L : List Int) => if L = [] then 0
    else larger (larger (heaviest_with P L.tail) (if legal P (L.headD 0) (L.headD 0) then weight_2 P (L.headD 0) (L.headD 0) + heaviest_with (after P (L.headD 0) (L.headD 0)) (after P (L.headD 0) (L.headD 0)) else 0)) (if legal P (L.headD 0) (L.headD 0 + 1) then weight_2 P (L.headD 0) (L.headD 0 + 1) + heaviest_with (after P (L.headD 0) (L.headD 0 + 1)) (after P (L.headD 0) (L.headD 0 + 1)) else 0)
def heaviest_with : List Int → List Int → Int := Classical.epsilon heaviest_with.equation

-- The weight of the heaviest path of the counting game from P.
def heaviest (P : List Int) : Int :=
  heaviest_with P P

-- From any position, the longest game lasts its number of inversions plus the weight of the heaviest path of the
-- counting game: none is longer, and some game is that long. With c(i) copies of index i, merging ones weighs
-- c(1) − 1, splitting twos c(2) − 1, splitting i weighs c(i − 1) + c(i) − 1, and merging (i, i + 1) weighs c(i +
-- 1). All finished LGS games from one position are equally long, in whatever order they switch.
-- [the-omega-institute/trureturing]
-- (no game is longer)
def Claim.longest_by_counts : Prop :=
  ∀ (P : List Int) (G : List (List Int)), plays P G → length G ≤ inversions P + heaviest P

-- Some finished game from P has k moves.
def lasts (P : List Int) (k : Int) : Prop :=
  ∃ (G : List (List Int)), plays P G ∧ ¬ can_move (end_ P G) ∧ length G = k

-- (some game is as long)
def Claim.longest_by_counts_2 : Prop :=
  ∀ (P : List Int), valid P → lasts P (inversions P + heaviest P)

-- (the LGS finishes)
def Claim.longest_by_counts_3 : Prop :=
  ∀ (P : List Int), valid P → lgs_ends P

-- (the order of switches does not matter)
def Claim.longest_by_counts_4 : Prop :=
  ∀ (P : List Int) (G H : List (List Int)), valid P ∧ long_plays P G ∧ ¬ long_can_move (end_ P G) ∧
    long_plays P H ∧ ¬ long_can_move (end_ P H) → length G = length H

-- n²/2 − M(n) = (φ/√5)·n·log_φ n + O(n), where φ/√5 = 0.7236…. Explicitly, if F(m) ≤ n < F(m + 1), no game lasts
-- more than n²/2 − (φ/√5)·m·n + 13n moves, and the LGS lasts at least n²/2 − (φ/√5)·m·n − 5n. [Remark 3.1;
-- AblemanMosaic/cbmd-open-research]
-- Not in Lean: a step by sympy; in ordered/index-is-logarithm, a step by sympy.
-- (no game outlasts n²/2 − (φ/√5)·m·n + 13n)
def Claim.sharp_constant [Reals] : Prop :=
  ∀ (m n : Int) (G : List (List Int)), m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) ∧ plays (copies n 1) G →
    (length G : ℝ) ≤ (1 / 2) * ((n * n : Int) : ℝ) - (1 / 10) * (sqrt 5 + 5) * ((m * n : Int) : ℝ) + ((13 * n : Int) : ℝ)

-- (the LGS lasts at least n²/2 − (φ/√5)·m·n − 5n moves)
def Claim.sharp_constant_2 [Reals] : Prop :=
  ∀ (m n : Int) (G : List (List Int)), m ≥ 1 ∧ F m ≤ n ∧ n < F (m + 1) → lgs_ends (copies n 1) ∧
    (long_plays (copies n 1) G ∧ ¬ long_can_move (end_ (copies n 1) G) → plays (copies n 1) G ∧
    ¬ can_move (end_ (copies n 1) G) ∧
    (1 / 2) * ((n * n : Int) : ℝ) - (1 / 10) * (sqrt 5 + 5) * ((m * n : Int) : ℝ) - ((5 * n : Int) : ℝ) ≤ (length G : ℝ))

-- The equation that defines greedy_game has exactly one solution.
def Claim.greedy_game_is_well_defined : Prop :=
  ∀ f₁, greedy_game.equation f₁ ↔ f₁ = greedy_game

-- The equation that defines take has exactly one solution.
def Claim.take_is_well_defined : Prop :=
  ∀ f₁, take.equation f₁ ↔ f₁ = take

-- The equation that defines heaviest_with has exactly one solution.
def Claim.heaviest_with_is_well_defined : Prop :=
  ∀ f₁, heaviest_with.equation f₁ ↔ f₁ = heaviest_with
