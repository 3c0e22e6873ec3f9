-- A checker of refutations in propositional logic, and the proof that it is right. Lean's kernel runs it.
-- No statement mentions it, so a reader may skip this file.
--
-- The subformulas of a step are numbered, the atoms first, and number 0 is False. The literal 2k says that formula k
-- holds, and 2k + 1 that it fails. A conflict is a list of literals that cannot all hold. A set of literals is the
-- binary digits of a number. Lean reads a numeral much faster than a list, so lists are written as numerals too.
-- The definitions use recursors, `when` and `Nat.add` in place of the usual notation, since those compute faster.
namespace Zeck
noncomputable section

theorem never : ¬False := id
theorem given {a : Prop} (h : a) (x : ¬a) : False := x h

-- An `if` anywhere in a formula

section Branches
variable {α : Sort _} (p : α → Prop) {c : Prop} {_ : Decidable c} {a b : α}
theorem ite₁ (h : p (if c then a else b)) (z : c) (x : ¬p a) : False := x (by rwa [if_pos z] at h)
theorem ite₂ (h : p (if c then a else b)) (z : ¬c) (y : ¬p b) : False := y (by rwa [if_neg z] at h)
theorem ite₃ (h : ¬p (if c then a else b)) (z : c) (x : p a) : False := h (by rwa [if_pos z])
theorem ite₄ (h : ¬p (if c then a else b)) (z : ¬c) (y : p b) : False := h (by rwa [if_neg z])
end Branches

-- Tables and lists

def when {α : Type} (c : Bool) (a b : α) : α := c.rec b a
theorem when_eq_ite {α : Type} (c : Bool) (a b : α) : when c a b = if c then a else b := by cases c <;> rfl

-- This is `f n`. The kernel works n out first, and so notices when it has met the same call before.
def computed {α : Type} (n : Nat) (f : Nat → α) : α := n.rec (f 0) fun m _ => f m.succ
theorem computed_eq {α : Type} (n : Nat) (f : Nat → α) : computed n f = f n := by cases n <;> rfl

def pair {α : Type} (even odd : α) (k : Nat) : α := when ((k.mod 2).beq 0) even odd
def fork {α : Type} (even odd : Nat → α) (k : Nat) : α := when ((k.mod 2).beq 0) even odd (k.div 2)

def digits (base n : Nat) : List Nat :=
  Nat.rec (fun _ => []) (fun _ rest n => when (n.beq 0) [] (n.mod base :: rest (n.div base))) n n
def low (n : Nat) : Nat := n.mod 0x100000
def high (n : Nat) : Nat := n.div 0x100000

-- Formulas. An entry of `nodes` has three digits: the connective, and the numbers of its two parts.

def joined (op : Nat) (a b : Prop) : Prop :=
  when (op.ble 1) (when (op.beq 0) (a ∧ b) (¬a)) (when (op.beq 2) (a ∨ b) (when (op.beq 3) (a → b) (a ↔ b)))

structure Shape where
  atoms : Nat  -- the last atom's number
  nodes : Nat → Nat

def Shape.node (s : Shape) (k : Nat) : Nat := s.nodes (k.sub s.atoms.succ)
def Shape.op (s : Shape) (k : Nat) : Nat := low (s.node k)
def Shape.left (s : Shape) (k : Nat) : Nat := (low (high (s.node k))).mod k
def Shape.right (s : Shape) (k : Nat) : Nat := (high (high (s.node k))).mod k

def within (s : Shape) (atom : Nat → Prop) (depth : Nat) : Nat → Prop :=
  Nat.rec (fun _ => False)
    (fun _ part k => when (k.ble s.atoms) (atom k) (joined (s.op k) (part (s.left k)) (part (s.right k)))) depth
def formula (s : Shape) (atom : Nat → Prop) (k : Nat) : Prop := within s atom k.succ k

theorem within_any (s atom) : ∀ d e k, k < d → k < e → within s atom d k = within s atom e k
  | d + 1, e + 1, k, _, _ => by
    show when _ _ (joined _ (within s atom d _) (within s atom d _))
      = when _ _ (joined _ (within s atom e _) (within s atom e _))
    cases h : k.ble s.atoms
    · have pos : 0 < k := by have := Nat.not_le_of_not_ble_eq_true (ne_true_of_eq_false h); omega
      have : s.left k < k := Nat.mod_lt _ pos
      have : s.right k < k := Nat.mod_lt _ pos
      rw [within_any s atom d e (s.left k), within_any s atom d e (s.right k)] <;> omega
    · rfl

theorem formula_joined {s : Shape} (atom) {k : Nat} (h : k.ble s.atoms = false) :
    formula s atom k = joined (s.op k) (formula s atom (s.left k)) (formula s atom (s.right k)) := by
  have pos : 0 < k := by have := Nat.not_le_of_not_ble_eq_true (ne_true_of_eq_false h); omega
  show when _ _ (joined _ (within s atom k _) (within s atom k _)) = _
  rw [h, within_any s atom k _ (s.left k) (Nat.mod_lt _ pos) (Nat.lt_succ_self _),
    within_any s atom k _ (s.right k) (Nat.mod_lt _ pos) (Nat.lt_succ_self _)]
  rfl

-- Literals and conflicts

def yes (k : Nat) : Nat := Nat.mul 2 k
def no (k : Nat) : Nat := (Nat.mul 2 k).succ
def opposite (l : Nat) : Nat := when ((l.mod 2).beq 0) (no (l.div 2)) (yes (l.div 2))
def holds (v : Nat → Prop) (l : Nat) : Prop := when ((l.mod 2).beq 0) (v (l.div 2)) (¬v (l.div 2))
def Conflict (v : Nat → Prop) (c : List Nat) : Prop := c.rec False fun l _ rest => holds v l → rest

theorem holds_yes (v k) : holds v (yes k) = v k := by
  show when ((2 * k % 2).beq 0) (v (2 * k / 2)) _ = _
  simp [when]
theorem holds_no (v k) : holds v (no k) = ¬v k := by
  show when (((2 * k + 1) % 2).beq 0) _ (¬v ((2 * k + 1) / 2)) = _
  rw [show (2 * k + 1) % 2 = 1 by omega, show (2 * k + 1) / 2 = k by omega]
  rfl
theorem holds_opposite {v l} (h : ¬holds v l) : holds v (opposite l) := by
  unfold holds at h
  unfold opposite
  cases e : (l.mod 2).beq 0 <;> rw [e] at h
  · exact (holds_yes ..).mpr (Classical.not_not.1 h)
  · exact (holds_no ..).mpr h

theorem conflict_iff {v} : ∀ {c}, Conflict v c ↔ ¬∀ l ∈ c, holds v l
  | [] => by simp [Conflict]
  | l :: c => by
    show (holds v l → Conflict v c) ↔ _
    rw [conflict_iff, List.forall_mem_cons, not_and]

-- The conflict number `row` between a formula k and its parts a and b. clauses.py has the same table.
def rowOf (op row k a b : Nat) : List Nat :=
  let pick (first second third : List Nat) := when (row.beq 1) first (when (row.beq 2) second third)
  when (op.ble 1)
    (when (op.beq 0) (pick [yes k, no a] [yes k, no b] [no k, yes a, yes b])
      (when (row.beq 1) [yes k, yes a] [no k, no a]))
    (when (op.beq 2) (pick [no k, yes a] [no k, yes b] [yes k, no a, no b])
      (when (op.beq 3) (pick [no k, no a] [no k, yes b] [yes k, yes a, no b])
        (when (row.beq 4) [no k, no a, no b] (pick [yes k, yes a, no b] [yes k, no a, yes b] [no k, yes a, yes b]))))

theorem row_conflict {v op k a b} (row) (h : v k = joined op (v a) (v b)) : Conflict v (rowOf op row k a b) := by
  simp only [rowOf, joined, when_eq_ite] at *
  repeat' split
  all_goals simp only [Conflict, holds_yes, holds_no, *, ↓reduceIte]; grind

-- Sets of literals

def put (S l : Nat) : Nat := S.lor (Nat.shiftLeft 1 l)
def putAll (S : Nat) (c : List Nat) : Nat := c.rec S fun l _ rest => put rest l
def Hold (v : Nat → Prop) (S : Nat) : Prop := ∀ l, S.testBit l = true → holds v l

theorem testBit_put {S l m} : (put S l).testBit m = true ↔ S.testBit m = true ∨ l = m := by
  show (S ||| 1 <<< l).testBit m = true ↔ _
  rw [Nat.testBit_or, Nat.one_shiftLeft, Nat.testBit_two_pow, Bool.or_eq_true, decide_eq_true_eq]

theorem Hold.put {v S l} (h : Hold v S) (x : holds v l) : Hold v (put S l) :=
  fun m e => (testBit_put.1 e).elim (h m) (· ▸ x)

theorem Hold.of_putAll {v} : ∀ {c}, (∀ l ∈ c, holds v l) → Hold v (putAll 0 c)
  | [], _ => fun l e => by simp [putAll] at e
  | l :: c, h => (Hold.of_putAll (List.forall_mem_cons.1 h).2).put (List.forall_mem_cons.1 h).1

theorem mem_putAll {l} : ∀ {c}, l ∈ c → (putAll 0 c).testBit l = true
  | m :: c, h => by
    show (put (putAll 0 c) m).testBit l = true
    rw [testBit_put]
    exact (List.mem_cons.1 h).elim (fun e => .inr e.symm) fun h => .inl (mem_putAll h)

theorem Hold.conflict {v S c} (h : Hold v S) (e : (S.land (putAll 0 c)).beq (putAll 0 c) = true) : ¬Conflict v c :=
  fun bad => conflict_iff.1 bad fun l m => h l <| by
    have e : S &&& putAll 0 c = putAll 0 c := Nat.eq_of_beq_eq_true e
    have := mem_putAll m
    rw [← e, Nat.testBit_and, Bool.and_eq_true] at this
    exact this.1

-- Refutations

structure Refutation where
  shape : Shape
  given : Nat  -- so many conflicts are premises
  total : Nat  -- each of the others has a chain, and the last has no literal
  conflicts : Nat → Nat
  chains : Nat → Nat

namespace Refutation
variable (r : Refutation)

def conflict (n : Nat) : List Nat := digits 0x100000 (r.conflicts n)

-- The reason 8n is the conflict number n, and 8k + row is a row of the formula k.
def reason (why : Nat) : List Nat :=
  computed (why.div 8) fun k =>
    when ((why.mod 8).beq 0) (r.conflict k) <| when (k.ble r.shape.atoms) [0] <|
      rowOf (r.shape.op k) (why.mod 8) k (r.shape.left k) (r.shape.right k)

-- Whether all the literals of a reason are in S. A conflict is a reason only if it comes before `limit`.
def fires (limit S why : Nat) : Bool :=
  when (when ((why.mod 8).beq 0) (limit.ble (why.div 8)) false) false
    ((S.land (putAll 0 (r.reason why))).beq (putAll 0 (r.reason why)))

-- Each link of a chain has two digits: a literal, and a reason why it fails. The last literal is "False fails".
def follows (limit : Nat) (chain : List Nat) : Nat → Bool :=
  chain.rec (fun S => S.testBit 0) fun link _ rest S =>
    computed (low link) fun l => computed (high link) fun why =>
      when (r.fires limit (put S l) why) (rest (put S (opposite l))) false

def learnt (n : Nat) : Bool :=
  when (n.succ.ble r.given) true
    (r.follows n (digits 0x10000000000 (r.chains (n.sub r.given))) (putAll 0 (r.conflict n)))

def allLearnt (n : Nat) : Bool := n.rec true fun n earlier => when (r.learnt n) earlier false
def checks : Bool := r.allLearnt r.total.succ && (r.conflicts r.total).beq 0

-- The first n conflicts imply False. The last of them is the first premise.
def Refutes (v : Nat → Prop) (n : Nat) : Prop := n.rec False fun n rest => Conflict v (r.conflict n) → rest

variable {r} {atom : Nat → Prop}

theorem not_fires {limit S why} (known : ∀ n < limit, Conflict (formula r.shape atom) (r.conflict n))
    (zero : ¬formula r.shape atom 0) (h : Hold (formula r.shape atom) S) : r.fires limit S why ≠ true := fun e => by
  rw [fires, when_eq_ite] at e
  split at e
  next => cases e
  next early =>
  refine h.conflict e ?_
  simp only [reason, computed_eq, when_eq_ite] at early ⊢
  split
  next x => exact known _ (by rw [if_pos x] at early; exact Nat.lt_of_not_le fun y => early (Nat.ble_eq_true_of_le y))
  split
  next => exact zero
  next x => exact row_conflict _ (formula_joined atom (Bool.eq_false_iff.2 x))

theorem not_follows {limit} (known : ∀ n < limit, Conflict (formula r.shape atom) (r.conflict n))
    (zero : ¬formula r.shape atom 0) : ∀ {chain S}, Hold (formula r.shape atom) S → r.follows limit chain S ≠ true
  | [], _, h, e => zero (h 0 e)
  | link :: chain, S, h, e => by
    rw [follows] at e
    dsimp only at e
    rw [computed_eq, computed_eq, when_eq_ite] at e
    split at e
    next x => exact not_follows known zero (h.put (holds_opposite fun y => not_fires known zero (h.put y) x)) e
    next => cases e

theorem all_conflict (zero : ¬formula r.shape atom 0)
    (given : ∀ n < r.given, Conflict (formula r.shape atom) (r.conflict n)) :
    ∀ {m}, r.allLearnt m = true → ∀ n < m, Conflict (formula r.shape atom) (r.conflict n)
  | 0, _, _, h => by omega
  | m + 1, e, n, h => by
    have e : when (r.learnt m) (r.allLearnt m) false = true := e
    cases x : r.learnt m <;> rw [x] at e
    · cases e
    have known := all_conflict zero given (m := m) e
    obtain h | rfl := Nat.lt_succ_iff_lt_or_eq.1 h
    · exact known n h
    rw [learnt, when_eq_ite] at x
    split at x
    next y => exact given n (Nat.le_of_ble_eq_true y)
    next => exact conflict_iff.2 fun y => not_follows known zero (Hold.of_putAll y) x

theorem refutes_of {v} : ∀ {m}, (¬∀ n < m, Conflict v (r.conflict n)) → r.Refutes v m
  | 0, h => h nofun
  | m + 1, h => fun c => refutes_of (m := m) fun g => h fun n x => (Nat.lt_succ_iff_lt_or_eq.1 x).elim (g n) (· ▸ c)

theorem sound (r : Refutation)  (atom : Nat → Prop) (never : ¬atom 0) (e : r.checks = true) :
    r.Refutes (formula r.shape atom) r.given := refutes_of fun given => by
  have ⟨learnt, empty⟩ := Bool.and_eq_true_iff.1 e
  have zero : ¬formula r.shape atom 0 := by
    simpa only [formula, within, when, Nat.ble_eq_true_of_le (Nat.zero_le _)] using never
  have last := all_conflict zero given learnt r.total (Nat.lt_succ_self _)
  rwa [conflict, Nat.eq_of_beq_eq_true empty] at last

end Refutation
