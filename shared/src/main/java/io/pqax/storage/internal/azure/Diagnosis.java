package io.pqax.storage.internal.azure;

import io.pqax.storage.internal.http.Reply;

/** Tells the likely cause of a refusal and its cure. The command line and the app show the same words. */
final class Diagnosis {
    private static final String BAD_TOKEN = "The token was not accepted. It must be unexpired, for the audience"
            + " https://storage.azure.com, and from the tenant that owns the data.";
    private static final String FABRIC_TENANT = "In the Fabric admin portal, the tenant settings must let apps outside"
            + " Fabric use OneLake and, for a service principal or managed identity, let service principals use Fabric.";
    private static final String FABRIC_READ = "To read OneLake, the identity needs the workspace role Contributor or"
            + " higher, ReadAll on the item, or a OneLake security role without row or column rules. Viewer is not"
            + " enough, and Azure roles do not count.";
    private static final String FABRIC_WRITE = "To write to OneLake, the identity needs the workspace role Contributor"
            + " or higher, and the folder must be below Tables or Files of a lakehouse.";
    private static final String NETWORK = "The account's firewall or private endpoint probably refuses this network.";

    private Diagnosis() {}

    /** Empty when there is nothing to add to the status. */
    static String of(Reply reply, Address address, boolean isWrite) {
        String code = reply.errorCode();
        if (reply.isFromPausedCapacity()) {
            return "The workspace's Fabric capacity is paused. Resume it, or collect at a time when it runs.";
        }
        if (code.equals("FriendlyNameSupportDisabled")) {
            return "OneLake wants the workspace and the item both by name or both by id, and some tenants allow only"
                    + " ids. Give both ids: they are in the item's address in the Fabric portal.";
        }
        if (code.equals("EndpointUnsupportedAccountFeatures") || code.equals("HierarchicalNamespaceNotEnabled")) {
            return "If the account has no hierarchical namespace, give its .blob. host instead of .dfs.";
        }
        if (rejectsToken(reply)) {
            return address.isStorageAccount() ? BAD_TOKEN : BAD_TOKEN + " " + FABRIC_TENANT;
        }
        return switch (reply.status()) {
            case 403 ->
                code.equals("AuthorizationFailure") ? NETWORK + " " + grant(address, isWrite) : grant(address, isWrite);
            case 404 ->
                code.matches("(Container|Filesystem|Workspace)NotFound")
                        ? "There is no such container or workspace, or the identity cannot see it."
                        : "There is no such file or folder.";
            default -> "";
        };
    }

    /** The Blob API says so with a 403. */
    static boolean rejectsToken(Reply reply) {
        return reply.status() == 401
                || (reply.status() == 403 && reply.errorCode().equals("AuthenticationFailed"));
    }

    private static String grant(Address address, boolean isWrite) {
        String fabric = (isWrite ? FABRIC_WRITE : FABRIC_READ) + " " + FABRIC_TENANT;
        String azure = "On a storage account, the identity needs the role Storage Blob Data "
                + (isWrite ? "Contributor" : "Reader")
                + ". Owner gives no access to data, and a new role can take ten minutes to apply.";
        return address.isOneLake() ? fabric : address.isStorageAccount() ? azure : fabric + " " + azure;
    }
}
