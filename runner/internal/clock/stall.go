package clock

import (
	"math"
	"slices"
)

// StallIf returns what Stall would be if the facts were assumed, or Never.
func (c *Clock) StallIf(facts ...Fact) int {
	var edges []edge
	for _, f := range facts {
		switch e := edgeOf(f); {
		case c.gaps.excludes(e):
			return Never
		case !c.gaps.implies(e):
			edges = append(edges, e)
		}
	}
	if len(edges) == 0 {
		return c.stall
	}
	return c.solve(edges)
}

// solve minimises the total stall on the part of the table that it and the edges mention.
//
// The weights sum to zero, so the total is a sum of differences between a variable of positive weight
// and one of negative weight. Any way of pairing them gives a lower bound from the table, and by
// linear programming duality the best pairing gives the minimum.
func (c *Clock) solve(edges []edge) int {
	var slots, indexes, gains, losses []int
	index := func(slot int) int {
		if i := slices.Index(slots, slot); i >= 0 {
			return i
		}
		indexes, slots = append(indexes, len(slots)), append(slots, slot)
		return len(slots) - 1
	}
	for _, v := range c.variables {
		for range v.weight {
			gains = append(gains, index(v.slot))
		}
		for range -v.weight {
			losses = append(losses, index(v.slot))
		}
	}
	for i, e := range edges {
		edges[i] = edge{index(e.late), index(e.early), e.gap}
	}
	part := newTable(len(slots))
	for i, a := range slots {
		for j, b := range slots {
			part[i][j] = c.gaps[a][b]
		}
	}
	for _, e := range edges {
		if part.excludes(e) {
			return Never
		}
		part.tighten(indexes, e)
	}
	best := bestPairing(len(gains), func(i, j int) int64 { return part[gains[i]][losses[j]] })
	return int(min(c.constant+best, Never))
}

// bestPairing returns the greatest total value of a one-to-one pairing of n rows with n columns.
// It adds one row at a time, along the chain of swaps that gains the most.
func bestPairing(n int, value func(row, column int) int64) (total int64) {
	owner, from, gain := slices.Repeat([]int{-1}, n), make([]int, n), make([]int64, n)
	for row := range n {
		for column := range n {
			gain[column], from[column] = value(row, column), -1
		}
		for improved := true; improved; {
			improved = false
			for taken, moved := range owner {
				if moved < 0 || gain[taken] == unknown {
					continue
				}
				for column := range n {
					if g := sum(gain[taken]-value(moved, taken), value(moved, column)); g > gain[column] {
						gain[column], from[column], improved = g, taken, true
					}
				}
			}
		}
		end, best := -1, int64(math.MinInt64)
		for column := range n {
			if owner[column] < 0 && gain[column] > best {
				end, best = column, gain[column]
			}
		}
		for ; from[end] >= 0; end = from[end] {
			owner[end] = owner[from[end]]
		}
		owner[end] = row
		total += best
	}
	return total
}
