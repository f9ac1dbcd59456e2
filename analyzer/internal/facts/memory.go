package facts

import (
	"slices"
	"sync"
)

// memory holds the answers about one file, and is used again for the next. Most answers are tiny and
// soon forgotten, so allocating them and growing maps for them would cost more than finding them.
type memory struct {
	valueArena arena[Value]
	stepArena  arena[Step]
	frameArena arena[Frame]

	outline outline
	calls   []Call

	nearValues, farValues table[Expr, []Value]
	frames                table[Frame, *Frame]
	defined               table[property, []Node]
	work                  table[funcDepth, Work]
}

var spareMemory = sync.Pool{New: func() any { return new(memory) }}

// Release ends the analysis. Nothing that it has returned may be used afterwards, but for nodes and strings.
func (f *Facts) Release() {
	m := f.memory
	f.memory = nil
	m.valueArena.reset()
	m.stepArena.reset()
	m.frameArena.reset()
	m.outline, m.calls = outline{funcs: emptied(m.outline.funcs)}, emptied(m.calls)
	m.nearValues.reset()
	m.farValues.reset()
	m.frames.reset()
	m.defined.reset()
	m.work.reset()
	spareMemory.Put(m)
}

func emptied[T any](list []T) []T {
	if clear(list); cap(list) > keptEntries {
		return nil
	}
	return list[:0]
}

// arena hands out slices from chunks that it keeps.
type arena[T any] struct {
	chunks [][]T // the length of each is what has been handed out
	open   int
}

const (
	chunkSize  = 1024 // items
	keptChunks = 16   // so that one huge file does not hold on to its memory
)

// spare is an empty slice with room for some items, which is not more than chunkSize. Append to it, and
// pass the result to keep before the arena is used again.
func (a *arena[T]) spare(room int) []T {
	if a.open < len(a.chunks) && len(a.chunks[a.open])+room > chunkSize {
		a.open++
	}
	if a.open == len(a.chunks) {
		a.chunks = append(a.chunks, make([]T, 0, chunkSize))
	}
	chunk := a.chunks[a.open]
	return chunk[len(chunk):]
}

// keep hands out what was appended to spare's result. If that outgrew the chunk, append has moved it.
func (a *arena[T]) keep(items []T) []T {
	chunk := &a.chunks[a.open]
	*chunk = (*chunk)[:min(len(*chunk)+len(items), chunkSize)]
	return slices.Clip(items)
}

func (a *arena[T]) one(item T) []T { return a.keep(append(a.spare(1), item)) }

func (a *arena[T]) reset() {
	kept := min(len(a.chunks), keptChunks)
	clear(a.chunks[kept:])
	a.chunks, a.open = a.chunks[:kept], 0
	for i, chunk := range a.chunks {
		clear(chunk)
		a.chunks[i] = chunk[:0]
	}
}

// table is a map that can be emptied in proportion to what it holds, which Go's own cannot.
// Its keys come with their hashes.
type table[K comparable, V any] struct {
	slots   []int32 // open addressing; each is 1 + an index into entries, or 0
	entries []entry[K, V]
}

type entry[K comparable, V any] struct {
	hash  uint64
	key   K
	value V
}

const (
	fewestSlots = 256
	keptEntries = 1 << 14
)

// find returns the index of a key's entry. An entry that was not known is added with the zero value.
func (t *table[K, V]) find(hash uint64, key K) (index int, known bool) {
	if 2*len(t.entries) >= len(t.slots) {
		t.spread(max(4*len(t.slots), fewestSlots))
	}
	slot := t.firstSlot(hash)
	for ; t.slots[slot] != 0; slot = (slot + 1) & (len(t.slots) - 1) {
		index = int(t.slots[slot] - 1)
		if e := &t.entries[index]; e.hash == hash && e.key == key {
			return index, true
		}
	}
	t.entries = append(t.entries, entry[K, V]{hash: hash, key: key})
	t.slots[slot] = int32(len(t.entries))
	return len(t.entries) - 1, false
}

// at is the value of an entry. The pointer is valid until the next find.
func (t *table[K, V]) at(index int) *V { return &t.entries[index].value }

func (t *table[K, V]) firstSlot(hash uint64) int { return int(mix(hash, 0)>>32) & (len(t.slots) - 1) }

func (t *table[K, V]) spread(size int) {
	t.slots = append(t.slots[:0], make([]int32, size)...)
	for i := range t.entries {
		slot := t.firstSlot(t.entries[i].hash)
		for t.slots[slot] != 0 {
			slot = (slot + 1) & (size - 1)
		}
		t.slots[slot] = int32(i + 1)
	}
}

func (t *table[K, V]) reset() {
	clear(t.entries)
	if t.slots, t.entries = t.slots[:0], t.entries[:0]; cap(t.entries) > keptEntries {
		*t = table[K, V]{}
	}
}

// mix combines two parts of a key into a hash.
func mix(a, b uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15 // 2⁶⁴ ÷ φ, which spreads neighbouring numbers far apart
	return (a^a>>32)*golden + b
}
