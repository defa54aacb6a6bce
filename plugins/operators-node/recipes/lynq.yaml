# yaml-language-server: $schema=./recipe.schema.json
apiVersion: operator-onboarding.io/v1
kind: Recipe
name: lynq
title: Lynq
description: Makes Kubernetes resources for each row of a MySQL table.
namespace: lynq-system
deployments: [lynq-controller-manager]
container: manager
requires:
  kubernetes: '1.28'
  operators:
    - { name: cert-manager, version: '1.13' }

versions:
  - version: 1.1.20
    crds:
      - https://raw.githubusercontent.com/k8s-lynq/lynq/v1.1.20/config/crd/bases/operator.lynq.sh_lynqhubs.yaml
      - https://raw.githubusercontent.com/k8s-lynq/lynq/v1.1.20/config/crd/bases/operator.lynq.sh_lynqforms.yaml
      - https://raw.githubusercontent.com/k8s-lynq/lynq/v1.1.20/config/crd/bases/operator.lynq.sh_lynqnodes.yaml

# Concurrency is set in the operator's arguments: --hub-concurrency,
# --form-concurrency and --node-concurrency.
methods:
  helm:
    repository: https://k8s-lynq.github.io/lynq
    chart: lynq
    deletesCrds: true
    values:
      # The chart would otherwise make and use lynq-system, wherever it is released.
      namespace: { create: false, name: '' }
    pointers: { resources: /resources, args: /manager/args }
  manifests:
    url: https://github.com/k8s-lynq/lynq/config/default?ref=v{version}
    image: ghcr.io/k8s-lynq/lynq:{version}
    createsNamespace: true

kinds:
  - group: operator.lynq.sh
    version: v1
    kind: LynqHub
    plural: lynqhubs
    # Deleting it, or a form, deletes all that was made for every row.
    holdsData: true
    deletion:
      effects:
        - what: what was made for every row, volume claims and namespaces included, unless its `deletionPolicy` is `Retain`
          deleted: true
        - { what: the rows in MySQL, deleted: false }
    health:
      failed: >-
        has(status.conditions) && status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
        || has(status.failed) && status.failed > 0
      current: &ready has(status.conditions) && status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
      message: >-
        has(status.failed) && status.failed > 0 && !status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
        ? string(status.failed) + ' of its nodes failed'
        : status.conditions.filter(c, c.type == 'Ready')[0].message
    # Ready says only that the database answers.
    alerts:
      - when: status.?ready.orValue(0) < status.?desired.orValue(0)
        verdict: progressing
        cause: too-few-members
        message: string(status.?ready.orValue(0)) + ' of ' + string(status.desired) + ' nodes are ready.'
  - group: operator.lynq.sh
    version: v1
    kind: LynqForm
    plural: lynqforms
    holdsData: true
    embeds: /spec/*/*/spec
    privileged:
      - at: [/spec/*/*/targetNamespace]
        when: "!(value in ['', object.metadata['namespace']])"
        reason: makes objects in other namespaces
      - at: [/spec/*/*/conflictPolicy, /spec/*/*/patchStrategy]
        when: value in ['Force', 'merge', 'replace']
        reason: overwrites objects that someone else has
    deletion:
      effects:
        - what: what it made for every row, unless its `deletionPolicy` is `Retain`
          deleted: true
        - what: the resources whose `deletionPolicy` is `Retain`
          when: spec.exists(key, type(spec[key]) == list && spec[key].exists(r, r.?deletionPolicy.orValue('') == 'Retain'))
          deleted: false
    health:
      failed: has(status.conditions) && status.conditions.exists(c, c.type == 'Valid' && c.status == 'False')
      # With no active row there is nothing to apply, and nothing is wrong.
      current: >-
        has(status.conditions) && status.conditions.exists(c, c.type == 'Applied'
        && (c.status == 'True' || c.reason == 'NoNodes'))
      message: >-
        (status.conditions.filter(c, c.type == 'Valid' && c.status == 'False')
        + status.conditions.filter(c, c.type == 'Applied'))[0].message
  - group: operator.lynq.sh
    version: v1
    kind: LynqNode
    plural: lynqnodes
    privileged:
      - reason: has the operator apply any manifest, with the operator's rights
    health:
      inProgress: has(status.conditions) && status.conditions.exists(c, c.type == 'Progressing' && c.status == 'True')
      failed: has(status.conditions) && status.conditions.exists(c, c.type in ['Degraded', 'Conflicted'] && c.status == 'True')
      current: *ready
      message: >-
        (status.conditions.filter(c, c.type in ['Degraded', 'Conflicted'] && c.status == 'True')
        + status.conditions.filter(c, c.type == 'Ready'))[0].message
    alerts:
      - when: status.?failedResources.orValue(0) > 0
        message: string(status.failedResources) + ' of its resources failed.'
      - when: status.?skippedResources.orValue(0) > 0
        cause: change-not-applied
        message: string(status.skippedResources) + ' of its resources were skipped, because a dependency failed.'
      - when: status.?readyResources.orValue(0) < status.?desiredResources.orValue(0)
        verdict: progressing
        cause: too-few-members
        message: string(status.?readyResources.orValue(0)) + ' of ' + string(status.desiredResources) + ' resources are ready.'

presets:
  - name: hub
    title: Lynq hub
    description: Reads a MySQL table, in which each active row is a tenant.
    entityType: tenant-source
    fields:
      host:
        title: MySQL host
        promotion: stays
        required: true
        schema:
          {
            type: string,
            pattern: '^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9])?$',
            patternHint: a host name with no port,
          }
        sets: [/spec/source/mysql/host]
      port:
        title: Port
        required: true
        schema: { type: integer, minimum: 1, maximum: 65535, default: 3306 }
        sets: [/spec/source/mysql/port]
      username:
        title: User
        required: true
        schema:
          {
            type: string,
            pattern: '^[-\w.@]{1,80}$',
            patternHint: a MySQL user's name,
          }
        sets: [/spec/source/mysql/username]
      database:
        title: Database
        required: true
        schema:
          &identifier {
            type: string,
            pattern: '^\w[-\w]{0,63}$',
            patternHint: 'letters, digits, hyphens and underscores',
          }
        sets: [/spec/source/mysql/database]
      table:
        title: Table or view
        required: true
        schema: *identifier
        sets: [/spec/source/mysql/table]
      uidColumn:
        title: Column with the tenant's id
        required: true
        schema: { <<: *identifier, default: id }
        sets: [/spec/valueMappings/uid]
      activeColumn:
        title: Column that says it is active
        required: true
        schema: { <<: *identifier, default: active }
        sets: [/spec/valueMappings/activate]
      extraColumns:
        title: More columns
        description: Each becomes a variable in the forms.
        schema:
          type: array
          default: []
          items:
            type: object
            additionalProperties: false
            required: [variable, column]
            properties:
              variable:
                {
                  title: Variable,
                  type: string,
                  pattern: '^[A-Za-z]\w*$',
                  patternHint: a name such as planId,
                }
              column: { <<: *identifier, title: Column }
        sets: [/spec/extraValueMappings]
        asMap: { key: variable, value: column }
      syncInterval:
        title: Sync interval
        required: true
        schema:
          {
            type: string,
            pattern: '^[1-9]\d{0,3}[smh]$',
            patternHint: a time such as 30s,
            default: 30s,
          }
        sets: [/spec/source/syncInterval]
    secrets:
      - name: mysql
        title: MySQL password
        keys:
          - { name: password, title: Password }
        sets: [/spec/source/mysql/passwordRef/name]
    manifests:
      - id: hub
        object:
          apiVersion: operator.lynq.sh/v1
          kind: LynqHub
          spec:
            source:
              type: mysql
              mysql:
                passwordRef: { key: password }

  - name: form
    title: Lynq form
    description: The resources to make for each row of a hub.
    entityType: tenant-template
    fields:
      hub:
        title: Hub
        description: The name of a LynqHub in this namespace.
        required: true
        schema:
          {
            type: string,
            maxLength: 253,
            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
            patternHint: 'lower-case letters, digits, dots and hyphens',
          }
        sets: [/spec/hubId]
      configMaps:
        title: ConfigMaps
        schema:
          type: array
          default:
            - id: settings
              nameTemplate: '{{ .uid }}-settings'
              spec:
                apiVersion: v1
                kind: ConfigMap
                data: { tenant: '{{ .uid }}' }
          items: &resource
            type: object
            required: [id, nameTemplate, spec]
            properties:
              id:
                {
                  title: Id,
                  type: string,
                  pattern: '^[-\w.]+$',
                  patternHint: a short name,
                }
              nameTemplate:
                {
                  title: Name,
                  description: A Go template.,
                  type: string,
                  minLength: 1,
                }
              dependIds:
                { title: Waits for, type: array, items: { type: string } }
              spec:
                title: Manifest
                type: object
                required: [apiVersion, kind]
                properties:
                  apiVersion: { type: string }
                  kind: { type: string }
                additionalProperties: true
        sets: [/spec/configMaps]
      deployments:
        title: Deployments
        schema: &resources { type: array, default: [], items: *resource }
        sets: [/spec/deployments]
      services:
        title: Services
        schema: *resources
        sets: [/spec/services]
      ingresses:
        title: Ingresses
        schema: *resources
        sets: [/spec/ingresses]
      others:
        title: Other resources
        schema: *resources
        sets: [/spec/manifests]
    manifests:
      - id: form
        object: { apiVersion: operator.lynq.sh/v1, kind: LynqForm, spec: {} }

# The validations follow the operator's webhooks, in api/v1.
rules:
  - kinds: [LynqHub]
    validations:
      - at: /spec/source
        refuse: value.type == 'mysql' && !has(value.mysql)
        message: Its source is MySQL, but it does not say which.
        remedy: Add `source.mysql`.
      - at:
          - /spec/source/mysql/host|username|database|table
          - /spec/valueMappings/uid|activate
        refuse: value == ''
        message: '{{ key }} is empty.'
        remedy: Give it a value.
    guards:
      - at:
          - /spec/source/mysql/host|database|table
          - /spec/valueMappings/uid|activate
        on: change
        severity: warning
        refuse: 'true'
        message: With another {{ key }}, a tenant that is not among the new active rows is deleted, with its resources.
        remedy: Make sure that the new rows have the same ids.

  - kinds: [LynqForm]
    variables:
      resources: ([[]] + object.spec.filter(k, type(object.spec[k]) == list).map(k, object.spec[k])).sum()
      ids: variables.resources.map(each, each.id)
    validations:
      - at: [/spec/hubId, /spec/*/*/id]
        refuse: value == ''
        message: '{{ key }} is empty.'
        remedy: Give it a value.
      - at: /spec/*/*/id
        refuse: variables.ids.indexOf(value) != variables.ids.lastIndexOf(value)
        message: Two resources have the id {{ value }}.
        remedy: Give each its own.
      - at: /spec/*/*/dependIds/*
        refuse: '!(value in variables.ids)'
        message: A resource waits for {{ value }}, an id that no resource has.
        remedy: Correct the id.
      - at: /spec/*/*/dependIds
        refuse: >-
          value.size() > 0 && reaches(variables.resources.map(each, [each.id] +
          each.?dependIds.orValue([])), parent.id, parent.id)
        message: The resource {{ parent.id }} waits for itself, directly or through others.
        remedy: Break the circle in `dependIds`.
      - at:
          - /spec/*/*/nameTemplate
          - /spec/*/*/labelsTemplate|annotationsTemplate/*
        refuse: '!isGoTemplate(value)'
        message: '{{ value }} is no valid Go template.'
        remedy: Close each action and block.
    guards:
      - at: /spec/hubId
        on: change
        refuse: 'true'
        message: Its hub cannot go from {{ previous }} to {{ value }}. The resources of the old hub's rows would be deleted.
        remedy: Leave it {{ previous }}.
      - at: /spec/hubId
        severity: warning
        refuse: neighbours.LynqHub.size() > 0 && !neighbours.LynqHub.exists(each, each.metadata.name == value)
        message: Its namespace has no LynqHub {{ value }}, so nothing would be made.
        remedy: Choose one of {{ neighbours.LynqHub.map(each, each.metadata.name) }}.
      - at: /spec/*/*
        on: change
        severity: warning
        refuse: >-
          value == null && has(previous.id) && !(previous.id in (has(variables.ids) ? variables.ids :
          [])) && previous.?deletionPolicy.orValue('') != 'Retain'
        message: The resource {{ previous.id }} is deleted for every tenant.
        remedy: To keep them, first set its `deletionPolicy` to `Retain`.
      - at: /spec/*/*
        on: change
        severity: warning
        refuse: >-
          value == null && has(previous.id) && !(previous.id in (has(variables.ids) ? variables.ids :
          [])) && previous.?deletionPolicy.orValue('') == 'Retain'
        message: The resource {{ previous.id }} stays for every tenant, with its data, and is no longer managed.
        remedy: Delete them by hand once they are not needed.
      - at: /spec/*/*/nameTemplate
        on: change
        severity: warning
        refuse: value != null && previous != null && parent.?deletionPolicy.orValue('') != 'Retain'
        message: For every tenant, {{ parent.id }} is deleted and made anew under another name.
        remedy: Keep the name if it holds data.
