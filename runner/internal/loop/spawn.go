package loop

import (
	"encoding/json"
	"fmt"

	"github.com/dop251/goja"
)

// launchField gives a script one part of its process's Launch, as plain JavaScript data.
func (p *process) launchField(name string) any {
	switch name {
	case "main":
		return p.launch.Main
	case "source":
		return p.launch.Source
	case "cwd":
		return p.launch.Cwd
	case "setupModule":
		return p.launch.Setup.Module
	case "setupData":
		return p.launch.Setup.Data
	case "stdin":
		return p.realm.VM.NewArrayBuffer(append([]byte(nil), p.launch.Stdin...))
	case "ppid":
		return p.ppid
	default:
		text, _ := json.Marshal(map[string]any{"argv": p.launch.Argv, "execArgv": p.launch.ExecArgv, "env": p.launch.Env}[name])
		return string(text)
	}
}

// bindSpawn takes (launch as JSON, start-up ms, output or undefined, exit).
func (p *process) bindSpawn(c call) any {
	var launch Launch
	if err := json.Unmarshal([]byte(c.Argument(0).String()), &launch); err != nil {
		panic(p.realm.VM.NewGoError(err))
	}
	if len(p.processes) >= maxProcesses {
		p.failHere(fmt.Sprintf("the program started more than the limit of %d processes", maxProcesses))
		return goja.Undefined()
	}
	output, exit := c.Argument(2), c.Argument(3)
	link := &parentLink{exit: func(code int, signal string, ranOut bool) { p.hear(exit, code, signal, ranOut) }}
	if !goja.IsUndefined(output) {
		link.output = func(fd int, text string) { p.hear(output, fd, text) }
	} else if p.parent != nil {
		link.output = p.parent.output
	}
	p.block(0)
	p.useShared()
	child := p.spawn(launch, link)
	child.ppid, child.wall = p.pid, p.wall+duration(c.Argument(1).ToFloat())
	child.synced = wholeMs(child.wall)
	return p.object("pid", child.pid, "signal", child.receiveSignal, "wait", func(ms float64) {
		p.waitFor(p, child, duration(ms))
	})
}

// hear calls a parent's listener while its child runs.
func (p *process) hear(listener goja.Value, args ...any) {
	if p.over {
		return
	}
	vm := p.realm.VM
	p.history.Write(p.current.history.Sum(nil))
	if p.ended {
		vm.ClearInterrupt() // output that the child inherits outlives the parent
	}
	var values []goja.Value
	for _, arg := range args {
		values = append(values, vm.ToValue(arg))
	}
	if _, thrown := p.call(listener, values...); thrown != nil {
		p.failHere("internal error: " + thrown.String())
	}
}

// receiveSignal kills a process that has not started, and otherwise leaves it to its script.
func (p *process) receiveSignal(name string) {
	switch {
	case p.halted():
	case p.realm == nil:
		p.terminate(0, name)
	default:
		p.noteCaller()
		p.call(p.lifecycle.Get("signal"), p.realm.VM.ToValue(name))
		if p.ended && p != p.current && !p.suspended {
			p.release()
		}
	}
}

// bindKill takes (pid, signal name or ""), where pid 0 is the caller.
func (p *process) bindKill(c call) any {
	pid, name := int(c.Argument(0).ToInteger()), c.Argument(1).String()
	for _, target := range p.processes {
		if (target.pid == pid || pid == 0 && target == p) && !target.ended {
			if name != "" {
				target.receiveSignal(name)
			}
			return true
		}
	}
	return false
}
