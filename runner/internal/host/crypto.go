package host

import (
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"fmt"
	"hash"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/dop251/goja"
	"golang.org/x/crypto/scrypt"
)

var hashes = map[string]func() hash.Hash{
	"md5":        md5.New,
	"sha1":       sha1.New,
	"sha224":     sha256.New224,
	"sha256":     sha256.New,
	"sha384":     sha512.New384,
	"sha512":     sha512.New,
	"sha512-224": sha512.New512_224,
	"sha512-256": sha512.New512_256,
	"sha3-224":   func() hash.Hash { return sha3.New224() },
	"sha3-256":   func() hash.Hash { return sha3.New256() },
	"sha3-384":   func() hash.Hash { return sha3.New384() },
	"sha3-512":   func() hash.Hash { return sha3.New512() },
}

func init() {
	natives["crypto"] = func(r *Realm) any {
		// The seed is fixed, since every execution of a program must see the same values.
		seed := [32]byte{byte(r.Variation.For(RandomBytes))}
		random := shared(r.Machine, "random", func() *rand.ChaCha8 { return rand.NewChaCha8(seed) })
		return map[string]any{
			"hashNames":  func() []string { return slices.Sorted(maps.Keys(hashes)) },
			"digestSize": digestSize,
			"fillRandom": func(data []byte) (int, error) {
				r.Invent(RandomBytes)
				return random.Read(data)
			},
			"digest": func(name string, data []byte) goja.ArrayBuffer {
				return r.VM.NewArrayBuffer(sum(hashes[name](), data))
			},
			"hmac": func(name string, key, data []byte) goja.ArrayBuffer {
				return r.VM.NewArrayBuffer(sum(hmac.New(hashes[name], key), data))
			},
			"derive": func(d derivation, key []byte) error { return d.fill(key, r.Machine) },
		}
	}
}

// digestSize is 0 for a hash that is not modelled.
func digestSize(name string) int {
	if create, ok := hashes[name]; ok {
		return create().Size()
	}
	return 0
}

func sum(h hash.Hash, data []byte) []byte {
	h.Write(data)
	return h.Sum(nil)
}

// derivation is the input of a key derivation function.
type derivation struct {
	Function, Hash     string
	Secret, Salt, Info []byte
	Rounds             int
	BlockSize, Lanes   int     // scrypt's r and p
	Cost               float64 // roughly how many milliseconds it takes
}

// A derivation that costs more than this gives a stand-in: a key that depends on all the same input.
const maxDerivationCost = 500

// derivedKeys spares later executions the work. It is emptied when it is full.
var derivedKeys = struct {
	sync.Mutex
	byInput map[[sha256.Size]byte][]byte
}{byInput: map[[sha256.Size]byte][]byte{}}

const (
	maxDerivedKeys = 4096
	maxKeptKeySize = 4096
)

func (d derivation) fill(key []byte, machine *Machine) error {
	input := sha256.Sum256(fmt.Append(nil, d, len(key)))
	if d.Cost > maxDerivationCost {
		input[0] ^= byte(machine.Invent(CostlyKeys))
		_, err := rand.NewChaCha8(input).Read(key)
		return err
	}
	derivedKeys.Lock()
	defer derivedKeys.Unlock()
	derived, known := derivedKeys.byInput[input]
	if !known {
		var err error
		if derived, err = d.compute(len(key)); err != nil {
			return err
		}
		if len(derivedKeys.byInput) == maxDerivedKeys {
			clear(derivedKeys.byInput)
		}
		if len(derived) <= maxKeptKeySize {
			derivedKeys.byInput[input] = derived
		}
	}
	copy(key, derived)
	return nil
}

func (d derivation) compute(size int) ([]byte, error) {
	switch d.Function {
	case "pbkdf2":
		return pbkdf2.Key(hashes[d.Hash], string(d.Secret), d.Salt, d.Rounds, size)
	case "scrypt":
		return scrypt.Key(d.Secret, d.Salt, d.Rounds, d.BlockSize, d.Lanes, size)
	}
	return hkdf.Key(hashes[d.Hash], d.Secret, d.Salt, string(d.Info), size)
}
