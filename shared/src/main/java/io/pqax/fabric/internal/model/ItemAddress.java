package io.pqax.fabric.internal.model;

/**
 * How a model names the item that it reads.
 *
 * @param place in OneLake, the workspace's id or name; otherwise the SQL endpoint's host, or empty if that is unknown
 * @param item the id or name of the item or of its SQL endpoint
 */
public record ItemAddress(Route route, String place, String item) {
    public enum Route {
        ONE_LAKE("OneLake"),
        SQL_ENDPOINT("SqlEndpoint");

        private final String label;

        Route(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }
}
