import { type Config, type Data, Puck } from '@puckeditor/core';
import { createRoot } from 'react-dom/client';

const config: Config = {
  components: {
    Card: {
      fields: { title: { type: 'text' }, content: { type: 'slot' } },
      render: ({ title, content: Content }) => (
        <div style={{ margin: 16, padding: 24, border: '1px solid #ddd', borderRadius: 10 }}>
          <h3>{title}</h3>
          <Content />
        </div>
      ),
    },
    Text: { fields: { text: { type: 'text' } }, render: ({ text }) => <p>{text}</p> },
  },
};

function mount(data: Data): void {
  createRoot(document.querySelector('main') as Element).render(
    <Puck config={config} data={data} _experimentalVirtualization />,
  );
}

Object.assign(window, { mount });
