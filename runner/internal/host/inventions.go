package host

import "slices"

// Invention is a kind of value that the model makes up, because real Node's is left to chance or cannot
// be reproduced. Its text ends the sentence "the output depends on".
type Invention string

// The kinds of invention.
const (
	RandomNumbers   Invention = "Math.random, of which one sequence was explored"
	RandomBytes     Invention = "random bytes, of which one sequence was explored"
	ClockReadings   Invention = "readings of the clock, of which one timing was explored"
	FileTimes       Invention = "the times of files, which are made up"
	CompressedBytes Invention = "compressed bytes, which differ from Node's"
	CostlyKeys      Invention = "a derived key that was too costly to compute"
	ErrorWording    Invention = "an error message that Node words differently"
)

// Variation makes one kind of invention come out differently, to show whether the output depends on it.
type Variation struct {
	Of     Invention
	Number uint64 // from 1
}

// Invent notes that the program is given a made-up value. It returns the number of the variation that
// the value is to have, which is 0 for the usual one.
func (m *Machine) Invent(kind Invention) uint64 {
	if !slices.Contains(m.Invented, kind) {
		m.Invented = append(m.Invented, kind)
	}
	return m.Variation.For(kind)
}

// For is the number of the variation that a kind of invention gets.
func (v Variation) For(kind Invention) uint64 {
	if v.Of != kind {
		return 0
	}
	return v.Number
}
