// Like example.bicepparam, with no public endpoint. Run deploy.sh from a machine inside the network.
using 'main.bicep'

param targets = [{ name: 'all', workspace: '*' }]

param alertEmails = ['data-platform@example.com']

var network = '/subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.Network/virtualNetworks/<network>'

param privateNetwork = {
  endpointSubnetId: '${network}/subnets/endpoints'
  appSubnetId: '${network}/subnets/pqax'

  // A network can use only one private link scope of Azure Monitor, and one zone of each name. If it has them, say where.
  // existing: {
  //   dnsResourceGroupId: '/subscriptions/<id>/resourceGroups/<group>'
  //   monitorScopeId: '/subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.Insights/privateLinkScopes/<scope>'
  // }
}
