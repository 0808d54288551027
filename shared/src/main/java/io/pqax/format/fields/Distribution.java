package io.pqax.format.fields;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Unknown;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the format's summary of a list of integers. */
public final class Distribution {
    private Distribution() {}

    /** Sorts {@code values} in place. Null when there are none, or one is unknown. */
    public static @Nullable Map<String, Object> of(long[] values) {
        Arrays.sort(values);
        long sum = Arrays.stream(values).reduce(0, Unknown::plus);
        if (values.length == 0 || sum == UNKNOWN) {
            return null;
        }
        int count = values.length;
        Map<String, Object> members = new LinkedHashMap<>();
        members.put(DistributionFields.COUNT.name(), (long) count);
        members.put(DistributionFields.SUM.name(), sum);
        members.put(DistributionFields.MINIMUM.name(), values[0]);
        members.put(DistributionFields.FIRST_QUARTILE.name(), values[count / 4]);
        members.put(DistributionFields.MEDIAN.name(), values[count / 2]);
        members.put(DistributionFields.THIRD_QUARTILE.name(), values[(int) (3L * count / 4)]);
        members.put(DistributionFields.MAXIMUM.name(), values[count - 1]);
        return members;
    }
}
