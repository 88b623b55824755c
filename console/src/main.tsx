import { createRoot } from 'react-dom/client';
import { App } from './shell/app';
import './styles/index.css';

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
