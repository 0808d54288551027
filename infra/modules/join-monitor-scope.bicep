metadata description = 'Makes the app\'s logs reachable through a private link scope of Azure Monitor.'

param scopeName string
param name string
param resourceIds string[]

@batchSize(1)
resource scoped 'Microsoft.Insights/privateLinkScopes/scopedResources@2021-07-01-preview' = [
  for (id, index) in resourceIds: {
    name: '${scopeName}/${name}-${index}'
    #disable-next-line use-resource-id-functions // The caller gives resource ids.
    properties: { linkedResourceId: id }
  }
]
