package syntax

import (
	"hash/maphash"
	"iter"
)

// NameHash stands for a property name. It differs from one run to the next.
type NameHash uint64

var nameSeed = maphash.MakeSeed()

// HashName is the hash of a name.
func HashName(text string) NameHash { return NameHash(maphash.String(nameSeed, text)) }

type name struct {
	hash              NameHash
	text              word
	defined, accessed int32 // heads of the chains through record.link
}

// Names lists the property names that the file mentions, in no particular order.
func (f *File) Names() iter.Seq2[NameHash, string] {
	return func(yield func(NameHash, string) bool) {
		for i := 1; i < len(f.names) && yield(f.names[i].hash, f.spell(f.names[i].text)); i++ {
		}
	}
}

// Mentions reports whether Names has a name.
func (f *File) Mentions(name NameHash) bool { return *f.nameSlot(name) != 0 }

// Definitions lists the nodes that give a value to a property with this name: Property, Field and
// Export nodes, and Member nodes that are assigned to.
func (f *File) Definitions(name string) iter.Seq[Node] { return f.chain(f.named(name).defined) }

// Accesses lists the Member nodes, and the Property nodes of patterns, that read this name.
func (f *File) Accesses(name string) iter.Seq[Node] { return f.chain(f.named(name).accessed) }

// named has empty chains for a name that the file lacks.
func (f *File) named(text string) *name { return &f.names[*f.nameSlot(HashName(text))] }

// nameSlot is the slot that holds a name's index, or the empty one that would.
func (f *File) nameSlot(hash NameHash) *int32 {
	for i := hash; ; i++ {
		if slot := &f.nameSlots[i&NameHash(len(f.nameSlots)-1)]; *slot == 0 || f.names[*slot].hash == hash {
			return slot
		}
	}
}

// fewestNameSlots is enough for most files. Like every number of slots it is a power of two.
const fewestNameSlots = 128

func (l *lowerer) nameID(text string) int32 {
	if 2*len(l.names) > len(l.nameSlots) {
		l.nameSlots = make([]int32, 4*len(l.nameSlots))
		for i := 1; i < len(l.names); i++ {
			*l.nameSlot(l.names[i].hash) = int32(i)
		}
	}
	hash := HashName(text)
	slot := l.nameSlot(hash)
	if *slot == 0 {
		*slot = int32(len(l.names))
		l.names = append(l.names, name{hash: hash, text: l.word(text)})
	}
	return *slot
}
