package io.pqax.functions.steps;

import com.microsoft.durabletask.TaskOrchestrationContext;
import java.time.Duration;

/** How an orchestration waits for something that an activity can see. The activity decides when to give up. */
public final class Polling {
    private static final long FIRST_PAUSE_MILLIS = 1000;
    private static final long LONGEST_PAUSE_MILLIS = 300_000;
    private static final StepResult NOT_YET = StepResult.of(StepResult.Status.EMPTY, null);

    private Polling() {}

    /** The activity's answer. */
    public static StepResult doneIf(boolean hasHappened) {
        return hasHappened ? StepResult.DONE : NOT_YET;
    }

    /** The pauses grow by a quarter, which keeps both the delay and the history short. Ends if the activity fails. */
    public static void until(TaskOrchestrationContext context, Steps steps, String activity, Object input) {
        long pause = FIRST_PAUSE_MILLIS;
        while (steps.call(activity, input).status() == NOT_YET.status()) {
            context.createTimer(Duration.ofMillis(pause)).await();
            pause = Math.min(LONGEST_PAUSE_MILLIS, pause + pause / 4);
        }
    }
}
