package rules

// All lists the rules in the order in which they run.
var All = []*Rule{
	microtaskStarvation,
	busyWait,
	blockingCall,
	timeoutImmediateRace,
	timerOverflow,
}
