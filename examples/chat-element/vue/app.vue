<script setup>
// biome-ignore-all lint/correctness/noUnusedVariables: the template uses them
import '@mortise/chat/element';
import { AgentRuntime } from '@mortise/agent';
import { ref } from 'vue';

const language = ref('en');
const todos = ref([]);

const runtime = new AgentRuntime({
  baseUrl: `${location.origin}/v1`,
  tools: [
    {
      name: 'add_todo',
      title: 'Add a to-do',
      description: "Adds an item to the user's to-do list.",
      inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
      callback({ text }) {
        todos.value.push(text);
        return 'Added.';
      },
    },
  ],
});
</script>

<template>
  <main>
    <aside>
      <select v-model="language" aria-label="Language">
        <option value="en">English</option>
        <option value="zh">中文</option>
      </select>
      <h1>To do</h1>
      <ul aria-label="To do">
        <li v-for="(todo, index) in todos" :key="index">{{ todo }}</li>
      </ul>
    </aside>
    <mortise-chat :runtime="runtime" :lang="language" />
  </main>
</template>

<style>
body {
  margin: 0;
  font-family: system-ui, sans-serif;
}

main {
  display: grid;
  grid-template: 100dvh / 1fr 2fr;
}

aside {
  padding: 16px;
  background: #f7f7f8;
}
</style>
