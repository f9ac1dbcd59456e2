package explore

import (
	"slices"
	"strings"
	"testing"
)

// flip tosses coins whose tails cost 1 ms, and returns the number of tails, or -1 if the path was merged.
func flip(path *Path, coins int, merge bool) (tails int) {
	for coin := range coins {
		if tails == path.MaxStall() {
			break
		}
		var state func() State
		if merge {
			state = func() State { return State{byte(coin), byte(tails)} }
		}
		option, err := path.Choose([]int{tails, tails + 1}, state)
		if err != nil {
			return -1
		}
		tails += option
	}
	return tails
}

func TestSearchTakesEveryPathLeastStallFirst(t *testing.T) {
	var stalls []int
	schedules := map[string]bool{}
	for search := NewSearch(2); !search.Done(); {
		path := search.Next()
		stalls = append(stalls, flip(path, 4, false))
		schedules[path.Schedule().String()] = true
	}
	if want := []int{0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2}; !slices.Equal(stalls, want) || len(schedules) != len(want) {
		t.Errorf("stalls %v, schedules %v", stalls, schedules)
	}
}

func TestMergedSearchFindsEveryOutcomeAndReplays(t *testing.T) {
	outcomes, executions := map[int]bool{}, 0
	for search := NewSearch(20); !search.Done(); executions++ {
		path := search.Next()
		if tails := flip(path, 20, true); tails >= 0 {
			outcomes[tails] = true
			if again := flip(Replay(path.Schedule()), 20, true); again != tails {
				t.Errorf("%v gave %d and then %d", path.Schedule(), tails, again)
			}
		}
	}
	if len(outcomes) != 21 || executions > 100 {
		t.Errorf("%d outcomes in %d executions", len(outcomes), executions)
	}
}

func TestBadSchedules(t *testing.T) {
	for text, want := range map[string]string{
		"":              `start with "v1-"`,
		"v2-10":         `start with "v1-"`,
		"v1-ten":        "is not a stall",
		"v1-9999999":    "is not a stall",
		"v1-10-3":       "CHOICE.OPTION",
		"v1-10-+3.1":    "CHOICE.OPTION",
		"v1-10-4.1-4.2": "comes after",
	} {
		if _, err := ParseSchedule(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseSchedule(f *testing.F) {
	for _, text := range []string{"v1-10", "v1-0-0.1-4.2", "v1--1", "v1-10-01.1", "v1-10-1.99999999999999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		schedule, err := ParseSchedule(text)
		if err != nil {
			return
		}
		if schedule.String() != text {
			t.Errorf("%q is written back as %q", text, schedule)
		}
		if tails := flip(Replay(schedule), 5, false); tails > 5 {
			t.Errorf("%q chose an option that does not exist", text)
		}
	})
}
