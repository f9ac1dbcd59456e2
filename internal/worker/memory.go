package worker

import (
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

func metric(name string) int64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64())
}

func memoryInUse() int64 {
	return metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes")
}

var gcPercent atomic.Int64

// paceCollector lets the heap grow freely up to a size, and by a small share beyond it. A fixed
// GOGC either spends time on a small heap or multiplies a large one.
func paceCollector(heap int64) {
	const smallestHeap, leastGrowth = 4 << 20, 40 // the runtime's own floor; a percentage
	percent := max(100*heap/max(metric("/gc/heap/live:bytes"), smallestHeap)-100, leastGrowth)
	if gcPercent.Swap(percent) != percent { // setting it stops the world
		debug.SetGCPercent(int(percent))
	}
}
