package facts

import (
	"slices"
	"testing"
)

func TestArenaKeepsWhatItHandedOut(t *testing.T) {
	var a arena[int]
	for range 2 { // the second round uses the chunks of the first
		var got, want [][]int
		for _, size := range []int{1, chunkSize - 2, 3, 0, 3 * chunkSize, 1, chunkSize, 2} {
			items := slices.Repeat([]int{len(got)}, size)
			want = append(want, items)
			got = append(got, a.keep(append(a.spare(1), items...)))
			_ = append(got[len(got)-1], -1)
			got, want = append(got, a.one(size)), append(want, []int{size})
		}
		for _, items := range got {
			_ = append(items, -1) // must not reach a neighbour
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatal("a later slice overwrote an earlier one")
		}
		a.reset()
	}
}

func TestTableTellsKeysWithOneHashApart(t *testing.T) {
	var squares table[int, int]
	const count = 5 * fewestSlots
	for range 2 {
		for key := range count {
			i, known := squares.find(uint64(key/3), key)
			if known || *squares.at(i) != 0 {
				t.Fatalf("%d is known before it was added", key)
			}
			*squares.at(i) = key * key
		}
		for key := range count {
			if i, known := squares.find(uint64(key/3), key); !known || *squares.at(i) != key*key {
				t.Fatalf("%d has %d", key, *squares.at(i))
			}
		}
		squares.reset()
	}
}
