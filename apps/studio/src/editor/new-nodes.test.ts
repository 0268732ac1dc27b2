import { catalog } from '@mortise/materials/catalog';
import { emptyPage, findMaterial, WorkingCopy } from '@mortise/pages';
import { expect, test } from 'vitest';
import { starterNode, withNewIds } from './new-nodes.ts';

test.each(catalog.materials.map((material) => [material.name, material]))(
  'the palette makes a valid %s',
  (_, material) => {
    const parent = material.allowedParents && findMaterial(catalog, material.allowedParents[0]);
    const node = parent
      ? { ...starterNode(parent, catalog), children: [starterNode(material, catalog)] }
      : starterNode(material, catalog);
    const copy = new WorkingCopy({ document: emptyPage(), revision: 0 }, catalog);
    expect(copy.propose('turn', [{ op: 'insert', markup: [withNewIds(node)] }])).toBe(true);
  },
);
