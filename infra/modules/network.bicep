metadata description = 'Private endpoints, with their DNS records, for all that the app owns.'

param name string
param location string
param subnetId string
param accountId string
param topicId string
param appId string
param monitorIds string[]

@description('Empty to create the zones, and link them to the network.')
param dnsResourceGroupId string

@description('Empty to create a scope, and its endpoint.')
param monitorScopeId string

var blobZone = 'privatelink.blob.${environment().suffixes.storage}'

var ownEndpoints = [
  { group: 'blob', resourceId: accountId, zones: [blobZone] }
  { group: 'queue', resourceId: accountId, zones: ['privatelink.queue.${environment().suffixes.storage}'] }
  { group: 'table', resourceId: accountId, zones: ['privatelink.table.${environment().suffixes.storage}'] }
  { group: 'topic', resourceId: topicId, zones: ['privatelink.eventgrid.azure.net'] }
  // This one serves the API and the deployment service.
  { group: 'sites', resourceId: appId, zones: ['privatelink.azurewebsites.net'] }
]

var scopeId = empty(monitorScopeId) ? ownScope.id : monitorScopeId

var monitorEndpoint = {
  group: 'azuremonitor'
  resourceId: scopeId
  zones: [
    'privatelink.monitor.azure.com'
    'privatelink.oms.opinsights.azure.com'
    'privatelink.ods.opinsights.azure.com'
    'privatelink.agentsvc.azure-automation.net'
    blobZone
  ]
}

// A second endpoint for Azure Monitor would overwrite the DNS records of the network's first.
var endpoints = concat(ownEndpoints, empty(monitorScopeId) ? [monitorEndpoint] : [])

var ownZones = empty(dnsResourceGroupId) ? union(flatten(map(endpoints, endpoint => endpoint.zones)), []) : []
var zonesGroup = split(empty(dnsResourceGroupId) ? resourceGroup().id : dnsResourceGroupId, '/')

// A resource id is /subscriptions/{2}/resourceGroups/{4}/providers/{6}/{7}/{8}/...
resource network 'Microsoft.Network/virtualNetworks@2023-09-01' existing = {
  name: split(subnetId, '/')[8]
  scope: resourceGroup(split(subnetId, '/')[2], split(subnetId, '/')[4])
}

resource zones 'Microsoft.Network/privateDnsZones@2020-06-01' = [
  for zone in ownZones: {
    name: zone
    location: 'global'
  }
]

resource links 'Microsoft.Network/privateDnsZones/virtualNetworkLinks@2020-06-01' = [
  for (zone, index) in ownZones: {
    parent: zones[index]
    name: name
    location: 'global'
    properties: { registrationEnabled: false, virtualNetwork: { id: network.id } }
  }
]

resource ownScope 'Microsoft.Insights/privateLinkScopes@2021-07-01-preview' = if (empty(monitorScopeId)) {
  name: name
  location: 'global'
  // Open lets the network's other workloads go on reaching their own logs.
  properties: { accessModeSettings: { ingestionAccessMode: 'Open', queryAccessMode: 'Open' } }
}

module scoped 'join-monitor-scope.bicep' = {
  name: '${name}-scoped'
  scope: resourceGroup(split(scopeId, '/')[2], split(scopeId, '/')[4])
  params: { scopeName: last(split(scopeId, '/')), name: name, resourceIds: monitorIds }
}

// A subnet takes one change at a time.
@batchSize(1)
resource privateEndpoints 'Microsoft.Network/privateEndpoints@2023-09-01' = [
  for endpoint in endpoints: {
    name: '${name}-${endpoint.group}'
    location: location
    dependsOn: [links, scoped]
    properties: {
      subnet: { id: subnetId }
      privateLinkServiceConnections: [
        #disable-next-line use-resource-id-functions // The caller gives resource ids.
        { name: endpoint.group, properties: { privateLinkServiceId: endpoint.resourceId, groupIds: [endpoint.group] } }
      ]
    }
  }
]

resource records 'Microsoft.Network/privateEndpoints/privateDnsZoneGroups@2023-09-01' = [
  for (endpoint, index) in endpoints: {
    parent: privateEndpoints[index]
    name: 'default'
    properties: {
      privateDnsZoneConfigs: map(endpoint.zones, zone => {
        name: replace(zone, '.', '-')
        properties: { privateDnsZoneId: resourceId(zonesGroup[2], zonesGroup[4], 'Microsoft.Network/privateDnsZones', zone) }
      })
    }
  }
]
