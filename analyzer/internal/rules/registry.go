package rules

// All lists the rules in the order in which they run. Where two could report one fault, the more
// specific comes first, and the other asks Pass.Claimed.
var All = []*Rule{
	microtaskStarvation,
	busyWait,
	blockingCall,
	timeoutZeroLoop,
	timerOverflow,
	timeoutNotCleared,
	intervalOverlap,
	awaitRace,
	timeoutImmediateRace,
	tickPromiseOrder,
	maybeSyncCallback,
	lateRejectionHandler,
	emitRecursion,
	listenerLeak,
	emitBeforeListen,
	missedEvent,
	exitDropsWork,
	writeNotFinished,
	childExitBeforeOutput,
	childPipeNotDrained,
	childSendWithoutIPC,
	detachedChildAttached,
	ioRace,
	readBeforeReady,
}
