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
