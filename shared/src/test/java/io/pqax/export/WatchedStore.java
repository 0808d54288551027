package io.pqax.export;

import io.pqax.storage.WritableStore;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.Callable;

/** Lets a test step in at every write of a store. */
public final class WatchedStore {
    private static final Set<String> WRITES = Set.of("put", "putIfAbsent", "uploadIfAbsent", "delete");

    public interface Watcher {
        /** Gets the write's arguments, and decides whether and when it happens. */
        Object onWrite(Object[] arguments, Callable<Object> write) throws Exception;
    }

    private WatchedStore() {}

    public static WritableStore of(WritableStore store, Watcher watcher) {
        Class<?>[] types = {WritableStore.class};
        return (WritableStore) Proxy.newProxyInstance(types[0].getClassLoader(), types, (self, method, arguments) -> {
            Callable<Object> call = () -> {
                try {
                    return method.invoke(store, arguments);
                } catch (InvocationTargetException failure) {
                    throw (Exception) failure.getCause();
                }
            };
            Object result = WRITES.contains(method.getName()) ? watcher.onWrite(arguments, call) : call.call();
            return result instanceof WritableStore below ? of(below, watcher) : result;
        });
    }
}
