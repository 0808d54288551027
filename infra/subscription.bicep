metadata description = 'Sends each landed footprint to the export. The host makes the key of its webhook once it has the code, so this follows the code.'

@description('The output appName of main.bicep.')
param appName string

// The trigger loads a blob into the heap. This is ExportFunctions.LARGEST_TRIGGER_BYTES, 64 MiB.
var largestBlob = 67108864

resource app 'Microsoft.Web/sites@2023-12-01' existing = {
  name: appName
}

resource blobTopic 'Microsoft.EventGrid/systemTopics@2022-06-15' existing = {
  name: '${appName}-blobs'
}

resource landed 'Microsoft.EventGrid/systemTopics/eventSubscriptions@2022-06-15' = {
  parent: blobTopic
  name: 'footprint-landed'
  properties: {
    eventDeliverySchema: 'EventGridSchema'
    destination: {
      endpointType: 'WebHook'
      properties: {
        // Event Grid keeps the query secret, and no output holds it.
        endpointUrl: 'https://${app.properties.defaultHostName}/runtime/webhooks/blobs?functionName=Host.Functions.FootprintLanded&code=${uriComponent(listKeys('${app.id}/host/default', '2023-12-01').systemKeys.blobs_extension)}'
        maxEventsPerBatch: 1
      }
    }
    filter: {
      includedEventTypes: ['Microsoft.Storage.BlobCreated']
      subjectBeginsWith: '/blobServices/default/containers/footprints/'
      subjectEndsWith: '.pqax'
      advancedFilters: [
        // Only these operations leave a whole blob.
        { key: 'data.api', operatorType: 'StringIn', values: ['PutBlob', 'PutBlockList', 'CopyBlob', 'FlushWithClose'] }
        { key: 'data.contentLength', operatorType: 'NumberLessThanOrEquals', value: largestBlob }
      ]
    }
  }
}
