package host

import (
	"github.com/dop251/goja"

	"github.com/looplint/looplint/runner/internal/host/wire"
)

func init() {
	natives["wire"] = func(r *Realm) any {
		return map[string]any{
			"network": shared(r.Machine, "wire", func() *wire.Network { return &wire.Network{} }),
			"read":    func(end *wire.End, writes int) goja.ArrayBuffer { return r.VM.NewArrayBuffer(end.Read(writes)) },
		}
	}
}
