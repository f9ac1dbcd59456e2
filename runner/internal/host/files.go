package host

import "github.com/looplint/looplint/runner/internal/vfs"

func init() {
	natives["fs"] = func(r *Realm) any {
		return shared(r.Machine, "fs", func() *vfs.FS { return vfs.New(r.Files) })
	}
}
