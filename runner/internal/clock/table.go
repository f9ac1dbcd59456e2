package clock

import "math"

// unknown is the gap between two variables that nothing bounds.
const unknown = math.MinInt64 / 4

// table[a][b] is the least that variable a can exceed variable b by. It is kept transitively closed,
// so a variable can be dropped without losing what it says about the others.
type table [][]int64

// edge says that variable late exceeds variable early by at least gap.
type edge struct {
	late, early int
	gap         int64
}

func edgeOf(f Fact) edge {
	return edge{f.Late.base.slot, f.Early.base.slot, f.Early.offset - f.Late.offset}
}

func newTable(size int) table {
	t, cells := make(table, size), make([]int64, size*size)
	for i := range t {
		t[i] = cells[i*size : (i+1)*size]
	}
	return t
}

func (t table) grown() table {
	larger := newTable(max(8, 2*len(t)))
	for i, row := range t {
		copy(larger[i], row)
	}
	return larger
}

func (t table) implies(e edge) bool { return t[e.late][e.early] >= e.gap }

func (t table) excludes(e edge) bool { return sum(t[e.early][e.late], e.gap) > 0 }

// tighten adds an edge that the table does not exclude.
func (t table) tighten(slots []int, e edge) {
	for _, a := range slots {
		head := sum(t[a][e.late], e.gap)
		if head <= t[a][e.early] {
			continue
		}
		for _, b := range slots {
			t[a][b] = max(t[a][b], sum(head, t[e.early][b]))
		}
	}
}

func sum(a, b int64) int64 {
	if a == unknown || b == unknown {
		return unknown
	}
	return a + b
}
