package worker

import (
	"context"
	"encoding/gob"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"sync"
)

// Serve is the child's main function. It answers one job at a time and never returns.
func Serve[Request, Response any](handle func(context.Context, Request, *Monitor) Response) {
	// Ctrl-C reaches the whole process group. The parent's exit ends this process, so the parent
	// never mistakes an interrupt for a crash.
	signal.Ignore(os.Interrupt)
	in := gob.NewDecoder(os.Stdin)
	out := &sender[Response]{encoder: gob.NewEncoder(os.Stdout)}
	os.Stdout = os.Stderr // a stray print must not corrupt the protocol

	var setup Setup
	if in.Decode(&setup) != nil {
		os.Exit(1)
	}
	setup.apply()

	jobs := make(chan accepted[Request])
	go receive(in, jobs)
	for job := range jobs {
		if job.Trace {
			runtime.GOMAXPROCS(1)
		}
		monitor := startMonitor(out, setup, job.Time, job.Trace)
		response := handle(job.ctx, job.Request, monitor)
		monitor.stop()
		out.send(notice[Response]{Done: true, Response: response})
		runtime.GOMAXPROCS(setup.Threads)
	}
}

func (s Setup) apply() {
	runtime.GOMAXPROCS(s.Threads)
	debug.SetMaxStack(stackLimit)
	paceCollector(s.Heap)
	debug.SetMemoryLimit(s.Memory / 8 * 7) // collect harder before the cap, so garbage never trips it
	capMemory(2 * s.Memory)                // for one huge allocation, which the monitor would see too late
}

type accepted[Request any] struct {
	order[Request]
	ctx context.Context
}

// receive reads orders until the parent closes the pipe or dies, and then ends the process.
func receive[Request any](in *gob.Decoder, jobs chan<- accepted[Request]) {
	cancel := func() {}
	for {
		var next order[Request]
		if in.Decode(&next) != nil {
			os.Exit(0)
		}
		cancel()
		if !next.Cancel {
			ctx, cancelThis := context.WithCancel(context.Background())
			cancel = cancelThis
			jobs <- accepted[Request]{next, ctx}
		}
	}
}

// sender writes notices from any goroutine.
type sender[Response any] struct {
	mu      sync.Mutex
	encoder *gob.Encoder
}

func (s *sender[Response]) send(n notice[Response]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.encoder.Encode(n); err != nil {
		panic(err)
	}
}

func (s *sender[Response]) progress(count int) { s.send(notice[Response]{Progress: count}) }
func (s *sender[Response]) begin(item string)  { s.send(notice[Response]{Begin: item}) }
func (s *sender[Response]) end(item string)    { s.send(notice[Response]{End: item}) }

func (s *sender[Response]) die(death Death) {
	s.send(notice[Response]{Death: &death})
	os.Exit(1)
}
