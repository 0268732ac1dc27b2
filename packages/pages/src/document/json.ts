export {
  isEmptyRecord,
  isRecord,
  mapStrings,
  mapValues,
  own,
  type Path,
  sameJson,
  toList,
  valueAt,
  walkJson,
  withValueAt,
} from '@mortise/agent/documents';
