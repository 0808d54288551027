package io.pqax.advice;

/**
 * Storage that was freed.
 *
 * @param monthly what it would have cost each month, as an estimate
 */
public record Saving(long size, double monthly) {
    public static final Saving NONE = new Saving(0, 0);

    public Saving plus(Saving more) {
        return new Saving(size + more.size, monthly + more.monthly);
    }
}
