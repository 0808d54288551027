package io.pqax.functions.host;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.BindingName;
import com.microsoft.azure.functions.annotation.BlobTrigger;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import io.pqax.functions.footprints.ExportFunctions;
import io.pqax.functions.http.DoctorRoute;
import io.pqax.functions.http.EstateRoutes;
import io.pqax.functions.http.FootprintRoutes;
import io.pqax.functions.http.RunRoutes;
import io.pqax.functions.nights.NightFunctions;
import io.pqax.functions.runs.RunActivities;
import io.pqax.functions.runs.RunEnding;
import io.pqax.functions.runs.RunOrchestrators;
import io.pqax.functions.runs.Timers;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** One function of the app, found by its annotations and called as the Java worker calls it. */
public record AppFunction(String name, Method method) {
    /** Gets the lines that the app logs. */
    public static volatile Consumer<String> log = System.out::println;

    private static final Logger LOGGER = Logger.getAnonymousLogger();

    /** StagedAppIT holds this list to what the Maven plugin finds. */
    public static final List<AppFunction> ALL = Stream.of(
                    Timers.class,
                    RunOrchestrators.class,
                    RunActivities.class,
                    RunEnding.class,
                    NightFunctions.class,
                    EstateRoutes.class,
                    ExportFunctions.class,
                    RunRoutes.class,
                    DoctorRoute.class,
                    FootprintRoutes.class)
            .flatMap(type -> Arrays.stream(type.getMethods()))
            .filter(method -> method.isAnnotationPresent(FunctionName.class))
            .map(method ->
                    new AppFunction(method.getAnnotation(FunctionName.class).value(), method))
            .toList();

    static {
        LOGGER.setFilter(line -> {
            log.accept(line.getMessage());
            return false;
        });
    }

    public static AppFunction named(String name) {
        return ALL.stream().filter(each -> each.name.equals(name)).findFirst().orElseThrow();
    }

    /** Calls the blob trigger for a blob of the footprints container. It is given no content, so it may use none. */
    public static void blobLanded(String name, DurableClientContext durable) {
        AppFunction function = named("FootprintLanded");
        String placeholder = function.binding(BlobTrigger.class).path().replaceFirst("^footprints/\\{(\\w+)}$", "$1");
        function.call(new byte[0], Map.of(placeholder, name), durable);
    }

    /** The annotation of this type on one of its parameters, or null. */
    public <A extends Annotation> A binding(Class<A> type) {
        return Arrays.stream(method.getParameters())
                .map(parameter -> parameter.getAnnotation(type))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Each call gets a new instance of the function's class. What the function throws is thrown as it is. */
    public Object call(Object trigger, Map<String, String> routeValues, DurableClientContext durable) {
        Object[] arguments = Arrays.stream(method.getParameters())
                .map(parameter -> argument(parameter, trigger, routeValues, durable))
                .toArray();
        try {
            return method.invoke(method.getDeclaringClass().getConstructor().newInstance(), arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private Object argument(
            Parameter parameter, Object trigger, Map<String, String> routeValues, DurableClientContext durable) {
        if (parameter.isAnnotationPresent(BindingName.class)) {
            return Objects.requireNonNull(
                    routeValues.get(parameter.getAnnotation(BindingName.class).value()));
        }
        if (parameter.getType() == ExecutionContext.class) {
            return new Invocation(name, UUID.randomUUID().toString());
        }
        return parameter.getType() == DurableClientContext.class ? durable : trigger;
    }

    private record Invocation(String getFunctionName, String getInvocationId) implements ExecutionContext {
        @Override
        public Logger getLogger() {
            return LOGGER;
        }
    }
}
